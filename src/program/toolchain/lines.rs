//! Finds the source line of an address, from the line tables that the compiler leaves in a program.

use gimli::{Dwarf, EndianSlice, LittleEndian};
use object::{Object, ObjectSection, ObjectSymbol};

use super::files::File;
use super::shim::c_name;

/// Where a stretch of code starts, counted from the shim's `main`; and its file and line, if it is the student's.
type Row = (i64, Option<(usize, usize)>);

#[derive(Default)]
pub struct Lines(Vec<Row>);

impl Lines {
    pub fn read(image: &[u8], files: &[File]) -> Option<Self> {
        let file = object::File::parse(image).ok()?;
        let origin = file.symbols().find(|symbol| c_name(&file, symbol) == "__wrap_main")?.address();
        let section = |id: gimli::SectionId| {
            let bytes = file.section_by_name(id.name()).and_then(|section| section.data().ok());
            Ok::<_, gimli::Error>(EndianSlice::new(bytes.unwrap_or_default(), LittleEndian))
        };
        let dwarf = Dwarf::load(section).ok()?;
        let (mut rows, mut units) = (Vec::new(), dwarf.units());
        while let Ok(Some(header)) = units.next() {
            let Ok(unit) = dwarf.unit(header) else { continue };
            let Some(mut table) = unit.line_program.clone().map(|program| program.rows()) else { continue };
            while let Ok(Some((header, row))) = table.next_row() {
                let place = || {
                    let path = dwarf.attr_string(&unit, row.file(header)?.path_name()).ok()?;
                    let name = path.slice().rsplit(|byte| b"/\\".contains(byte)).next()?;
                    let file = files.iter().position(|file| file.on_disk.as_bytes() == name)?;
                    Some((file, row.line()?.get() as usize))
                };
                rows.push((row.address().wrapping_sub(origin) as i64, place().filter(|_| !row.end_sequence())));
            }
        }
        // The end of one sequence may be the start of the next.
        rows.sort_by_key(|&(address, place)| (address, place.is_some()));
        Some(Self(rows))
    }

    /// An index of the files, and a line.
    pub fn find(&self, address: i32) -> Option<(usize, usize)> {
        self.0[..self.0.partition_point(|&(start, _)| start <= address.into())].last()?.1
    }
}
