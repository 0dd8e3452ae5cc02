//! Prepares a Windows exe: a copy that loads `shim/windows.c`, and wine to run it where that is needed.

use std::path::Path;
use std::{env, fs};

use object::pe::{IMAGE_FILE_MACHINE_AMD64, IMAGE_FILE_MACHINE_I386};
use object::read::pe::{ImageNtHeaders, Import, PeFile};
use object::{FileKind, LittleEndian, pe};

use super::compile::Compiler;
use super::find::{host_compiler, search_path};
use super::{Console, Error, Program, Toolchain};
use crate::base::files;
use crate::program::process::{Confinement, Launch};

const MAX_EXE: u64 = 64 << 20;

/// An exe gets twice a C file's memory, since wine's own memory counts.
const MEMORY: u64 = 512 << 20;

/// Every exe imports from the first. The second is as long, so that it can take its place.
const KERNEL: &str = "KERNEL32.dll";
const SHIM: &str = "TTT_SHIM.dll";

pub fn prepare(toolchain: &Toolchain, path: &Path) -> Result<Program, Error> {
    let mut image = files::read(path, MAX_EXE).map_err(|error| Error::Unusable(format!("cannot read it: {error}")))?;
    let is_32_bit = matches!(FileKind::parse(&*image), Ok(FileKind::Pe32));
    let imports = if is_32_bit {
        kernel_imports::<pe::ImageNtHeaders32>(&image)
    } else {
        kernel_imports::<pe::ImageNtHeaders64>(&image)
    };
    let imports = imports.ok_or_else(|| Error::Unusable("it is not a whole Windows exe for x86 or x64".into()))?;
    let wine = if cfg!(windows) { None } else { Some(toolchain.wine()?) };
    if is_32_bit && let Some(wine) = wine {
        wine.require_32_bits()?;
    }

    let folder = toolchain.new_folder()?;
    for offset in imports.name_offsets {
        image[offset..offset + SHIM.len()].copy_from_slice(SHIM.as_bytes());
    }
    let copy = folder.path().join("program.exe");
    fs::write(&copy, image)?;
    build_shim(toolchain, folder.path(), is_32_bit, &imports.functions)?;

    // The exe's own DLLs stay beside the original, or beside the gcc that built it.
    let beside = |file: &Path| file.parent().map(Path::to_owned);
    let confinement = Some(Confinement { readable: Vec::new(), memory: MEMORY, single_process: false, is_exe: true });
    let cancel = toolchain.cancel.clone();
    let launch = match wine {
        None => {
            let gcc = host_compiler().ok().and_then(|(gcc, _)| beside(&gcc));
            let search = env::join_paths(beside(path).into_iter().chain(search_path()).chain(gcc)).unwrap_or_default();
            Launch { program: copy, args: Vec::new(), env: vec![("PATH", search)], confinement, cancel }
        }
        Some(wine) => {
            let env = wine.env().into_iter().chain(beside(path).map(|folder| ("WINEPATH", folder.into()))).collect();
            Launch { program: wine.program.clone(), args: vec![copy.into()], env, confinement, cancel }
        }
    };
    Ok(Program::new(toolchain, launch, Console::Windows, folder))
}

/// Builds the DLL in `folder`. It forwards each of `functions` to [`KERNEL`].
fn build_shim(toolchain: &Toolchain, folder: &Path, is_32_bit: bool, functions: &[String]) -> Result<(), Error> {
    let forwards: String = functions.iter().map(|name| format!("{name} = KERNEL32.{name}\n")).collect();
    fs::write(folder.join("exports.def"), format!("EXPORTS\n{forwards}"))?;
    let imports = include_str!("shim/windows.def");
    // Only for 32 bits does a name end in the size of its arguments, as in `Sleep@4`.
    let undecorated = imports.split('@').map(|piece| piece.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    fs::write(folder.join("imports.def"), if is_32_bit { imports.to_owned() } else { undecorated.collect() })?;
    fs::write(folder.join("layout.ld"), include_str!("shim/windows.ld"))?;
    let size = if is_32_bit { "-m32" } else { "-m64" };
    let compile = [size, "-std=gnu99", "-O", "-w", "-fno-stack-protector", "-U_FORTIFY_SOURCE"];
    let link = ["imports.def", "exports.def", "-Tlayout.ld", "-nostdlib", "-shared", "-e", "start", "-o", SHIM];
    mingw(is_32_bit)?.build_ours(toolchain, folder, "windows.c", &[&compile[..], &link].concat())
}

/// What an exe takes from [`KERNEL`].
struct KernelImports {
    /// The places in the file at which it names that DLL.
    name_offsets: Vec<usize>,
    functions: Vec<String>,
}

fn kernel_imports<Headers: ImageNtHeaders>(image: &[u8]) -> Option<KernelImports> {
    let file = PeFile::<Headers>::parse(image).ok()?;
    let machine = file.nt_headers().file_header().machine.get(LittleEndian);
    if ![IMAGE_FILE_MACHINE_I386, IMAGE_FILE_MACHINE_AMD64].contains(&machine) {
        return None;
    }
    let table = file.import_table().ok()??;
    let mut name_offsets = Vec::new();
    let mut functions = Vec::new();
    for library in table.descriptors().ok()? {
        let library = library.ok()?;
        let name = table.name(library.name.get(LittleEndian)).ok()?;
        if !name.eq_ignore_ascii_case(KERNEL.as_bytes()) {
            continue;
        }
        name_offsets.push(name.as_ptr().addr() - image.as_ptr().addr());
        let lists = [library.original_first_thunk, library.first_thunk].map(|thunk| thunk.get(LittleEndian));
        let mut thunks = table.thunks(lists.into_iter().find(|&address| address != 0)?).ok()?;
        while let Some(thunk) = thunks.next::<Headers>().ok()? {
            let Import::Name(_, function) = table.import::<Headers>(thunk).ok()? else { return None };
            // The name goes into a file for the linker, where any other sign could have a meaning.
            if !function.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_') {
                return None;
            }
            functions.push(String::from_utf8_lossy(function).into_owned());
        }
    }
    functions.sort();
    functions.dedup();
    if name_offsets.is_empty() { None } else { Some(KernelImports { name_offsets, functions }) }
}

fn mingw(is_32_bit: bool) -> Result<Compiler, Error> {
    let mut compiler = Compiler::named("x86_64-w64-mingw32-gcc");
    if compiler.is_none() && is_32_bit {
        compiler = Compiler::named("i686-w64-mingw32-gcc");
    }
    match compiler {
        Some(compiler) => Ok(compiler),
        None if cfg!(windows) => Compiler::host(),
        None => Err(Error::Machine(
            "running an exe needs MinGW's compiler, to build a small DLL. On Debian or Ubuntu: \
             apt-get install gcc-mingw-w64-x86-64-win32"
                .into(),
        )),
    }
}
