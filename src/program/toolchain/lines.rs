//! Finds the source line of an address, from the line tables that the compiler leaves in a program.
//!
//! The plain build has none on Windows, so its faults get no line there.

use gimli::{Dwarf, EndianSlice, LittleEndian};
use object::{Object, ObjectSection, ObjectSymbol};

use super::files::File;
use super::shim::c_name;

/// A line of one of the student's files.
#[derive(Clone, Copy)]
pub struct Place {
    pub file_index: usize,
    pub line: usize,
}

/// A stretch of code, which ends where the next one starts.
struct Stretch {
    /// Its address, counted from the shim's `main`.
    start: i64,
    /// It has none unless the code is the student's.
    place: Option<Place>,
}

/// A program's stretches of code, in the order of their addresses.
#[derive(Default)]
pub struct Lines(Vec<Stretch>);

impl Lines {
    pub fn read(image: &[u8], files: &[File]) -> Option<Self> {
        let program = object::File::parse(image).ok()?;
        let origin = program.symbols().find(|symbol| c_name(&program, symbol) == "__wrap_main")?.address();
        let section = |id: gimli::SectionId| {
            let bytes = program.section_by_name(id.name()).and_then(|section| section.data().ok());
            Ok::<_, gimli::Error>(EndianSlice::new(bytes.unwrap_or_default(), LittleEndian))
        };
        let dwarf = Dwarf::load(section).ok()?;
        let mut stretches = Vec::new();
        let mut units = dwarf.units();
        while let Ok(Some(header)) = units.next() {
            let Ok(unit) = dwarf.unit(header) else { continue };
            let Some(mut table) = unit.line_program.clone().map(|table| table.rows()) else { continue };
            while let Ok(Some((header, row))) = table.next_row() {
                let place_of_row = || {
                    let path = dwarf.attr_string(&unit, row.file(header)?.path_name()).ok()?;
                    let name = path.slice().rsplit(|byte| b"/\\".contains(byte)).next()?;
                    let file_index = files.iter().position(|file| file.on_disk.as_bytes() == name)?;
                    Some(Place { file_index, line: row.line()?.get() as usize })
                };
                let place = if row.end_sequence() { None } else { place_of_row() };
                stretches.push(Stretch { start: row.address().wrapping_sub(origin) as i64, place });
            }
        }
        // The end of one sequence may be the start of the next, which must come last to be found.
        stretches.sort_by_key(|stretch| (stretch.start, stretch.place.is_some()));
        Some(Self(stretches))
    }

    pub fn find(&self, address: i32) -> Option<Place> {
        let started_by_then = self.0.partition_point(|stretch| stretch.start <= i64::from(address));
        self.0[..started_by_then].last()?.place
    }
}
