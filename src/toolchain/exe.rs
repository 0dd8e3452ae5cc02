//! Prepares a Windows exe: a copy that loads `layer/windows.c`, and wine to run it where that is needed.

use std::fs;
use std::path::Path;

use object::pe::{IMAGE_FILE_MACHINE_AMD64, IMAGE_FILE_MACHINE_I386};
use object::read::pe::{ImageNtHeaders, Import, PeFile};
use object::{FileKind, LittleEndian, pe};

use super::compile::Compiler;
use super::wine::Wine;
use super::{Console, Error, Program, Toolchain};
use crate::files;
use crate::process::Launch;

const MAX_EXE: u64 = 64 << 20;

/// Every exe imports from the first. The second is as long, so that it can take its place.
const KERNEL: &str = "KERNEL32.dll";
const LAYER: &str = "TTTLAYER.dll";

pub fn prepare(toolchain: &Toolchain, path: &Path) -> Result<Program, Error> {
    let mut image = files::read(path, MAX_EXE).map_err(|error| Error::Unusable(format!("cannot read it: {error}")))?;
    let is_32_bit = matches!(FileKind::parse(&*image), Ok(FileKind::Pe32));
    let imports = if is_32_bit {
        kernel_imports::<pe::ImageNtHeaders32>(&image)
    } else {
        kernel_imports::<pe::ImageNtHeaders64>(&image)
    };
    let (places, functions) =
        imports.ok_or_else(|| Error::Unusable("it is not a whole Windows exe for x86 or x64".into()))?;
    let wine = cfg!(not(windows)).then(|| toolchain.wine()).transpose()?;
    wine.filter(|_| is_32_bit).map(Wine::require_32_bits).transpose()?;

    let folder = toolchain.new_folder()?;
    for place in places {
        image[place..place + LAYER.len()].copy_from_slice(LAYER.as_bytes());
    }
    let copy = folder.path().join("program.exe");
    fs::write(&copy, image)?;
    let forwards: String = functions.iter().map(|name| format!("{name} = KERNEL32.{name}\n")).collect();
    fs::write(folder.path().join("layer.def"), format!("EXPORTS\n{forwards}"))?;
    let args = ["layer.def", "-shared", "-static-libgcc", "-O", "-w", "-o", LAYER];
    mingw(is_32_bit)?.build_ours(toolchain, folder.path(), "windows.c", &args)?;

    let launch = match wine {
        None => Launch { program: copy, args: Vec::new(), env: Vec::new(), confinement: None },
        Some(wine) => {
            let mut env = wine.env();
            // The exe's own DLLs stay beside the original.
            env.extend(path.parent().map(|beside| ("WINEPATH", beside.into())));
            Launch { program: wine.program.clone(), args: vec![copy.into()], env, confinement: None }
        }
    };
    Ok(Program::new(launch, Console::Windows, folder))
}

/// Where the exe names [`KERNEL`], and the functions that it imports from there.
fn kernel_imports<Headers: ImageNtHeaders>(image: &[u8]) -> Option<(Vec<usize>, Vec<String>)> {
    let file = PeFile::<Headers>::parse(image).ok()?;
    let machine = file.nt_headers().file_header().machine.get(LittleEndian);
    let table =
        file.import_table().ok()?.filter(|_| [IMAGE_FILE_MACHINE_I386, IMAGE_FILE_MACHINE_AMD64].contains(&machine))?;
    let (mut places, mut functions) = (Vec::new(), Vec::new());
    for library in table.descriptors().ok()? {
        let library = library.ok()?;
        let name = table.name(library.name.get(LittleEndian)).ok()?;
        if !name.eq_ignore_ascii_case(KERNEL.as_bytes()) {
            continue;
        }
        places.push(name.as_ptr().addr() - image.as_ptr().addr());
        let first = [library.original_first_thunk, library.first_thunk].map(|thunk| thunk.get(LittleEndian));
        let mut thunks = table.thunks(first.into_iter().find(|&thunk| thunk != 0)?).ok()?;
        while let Some(thunk) = thunks.next::<Headers>().ok()? {
            let Import::Name(_, function) = table.import::<Headers>(thunk).ok()? else { return None };
            let is_plain = function.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
            functions.push(is_plain.then(|| String::from_utf8_lossy(function).into_owned())?);
        }
    }
    functions.sort();
    functions.dedup();
    (!places.is_empty()).then_some((places, functions))
}

fn mingw(is_32_bit: bool) -> Result<Compiler, Error> {
    let (target, package) = if is_32_bit { ("i686", "i686") } else { ("x86_64", "x86-64") };
    match Compiler::named(&format!("{target}-w64-mingw32-gcc")) {
        Some(compiler) => Ok(compiler),
        None if cfg!(windows) => Compiler::host(),
        None => Err(Error::Machine(format!(
            "running an exe needs MinGW's compiler, to build a small DLL. On Debian or Ubuntu: apt-get install gcc-mingw-w64-{package}-win32"
        ))),
    }
}
