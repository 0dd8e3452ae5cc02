//! Prepares a Windows exe: a copy that loads `layer/windows.c`, and wine to run it where that is needed.

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use object::pe::{IMAGE_FILE_MACHINE_AMD64, IMAGE_FILE_MACHINE_I386};
use object::read::pe::{ImageNtHeaders, Import, PeFile};
use object::{FileKind, LittleEndian, pe};

use super::compile::Compiler;
use super::scratch::find;
use super::{Console, Error, Program, Toolchain};
use crate::process::Launch;
use crate::{files, interrupt};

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
    let wine = if cfg!(windows) {
        None
    } else {
        Some(toolchain.wine.get_or_init(|| start_wine(toolchain)).as_ref().map_err(Clone::clone)?)
    };
    // Wine runs a 32-bit exe without its 32-bit half by printing nothing and exiting with 0.
    let windows = toolchain.path("wine/drive_c/windows");
    if is_32_bit
        && wine.is_some()
        && windows.join("syswow64").exists()
        && !windows.join("syswow64/kernel32.dll").exists()
    {
        return Err(Error::Machine(
            "it is a 32-bit exe, and wine32 is not installed. On Debian or Ubuntu, run as root: \
             dpkg --add-architecture i386 && apt-get update && apt-get install wine32:i386 gcc-mingw-w64-i686-win32"
                .into(),
        ));
    }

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
            let mut env = wine_env(toolchain.root());
            // The exe's own DLLs stay beside the original.
            env.extend(path.parent().map(|beside| ("WINEPATH", beside.into())));
            Launch { program: wine.program.clone(), args: vec![copy.into()], env, confinement: None }
        }
    };
    Ok(Program { launch, console: Console::Windows, warnings: Vec::new(), sources: Vec::new(), folder })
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

/// A prefix of our own leaves the user's untouched, and lets us end every process of wine's.
/// `root` must not end in a slash, or Debian's wine and its server look for each other in different folders.
fn wine_env(root: &Path) -> Vec<(&'static str, OsString)> {
    vec![
        ("WINEPREFIX", root.join("wine").into()),
        ("TMPDIR", root.into()),
        ("XDG_RUNTIME_DIR", root.into()),
        ("DISPLAY", "".into()),
        ("WINEDEBUG", "-all".into()),
        ("WINEDLLOVERRIDES", "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d".into()),
    ]
}

fn wine_command(program: &Path, root: &Path) -> Command {
    let mut command = Command::new(program);
    command.envs(wine_env(root)).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// Wine, with its prefix set up.
pub struct Wine {
    program: PathBuf,
    /// A command prompt that waits on a pipe of ours. It keeps wine's server up between runs, and lets it go when we do.
    _anchor: Child,
}

fn start_wine(toolchain: &Toolchain) -> Result<Wine, Error> {
    let missing =
        || Error::Machine("running an exe needs wine. On Debian or Ubuntu: apt-get install wine wine64".into());
    let program = find("wineserver").and(find("wine")).ok_or_else(missing)?;
    // Until its server is up, wine cannot be told to stop.
    let _uninterrupted = interrupt::postpone();
    let mut command = wine_command(&program, toolchain.root());
    toolchain.folder("wine")?;
    let mut anchor = command.arg("cmd").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    // The prompt's first byte comes when the prefix is ready.
    match anchor.stdout.as_mut().map(|stdout| stdout.read_exact(&mut [0])) {
        Some(Ok(())) => Ok(Wine { program, _anchor: anchor }),
        _ => Err(Error::Machine("wine did not start. It needs about 1 GB in the folder for temporary files".into())),
    }
}

/// Ends every process of the prefix in `root`, if there is one.
pub fn stop_wine(root: &Path) {
    if let Some(server) = root.join("wine").exists().then(|| find("wineserver")).flatten() {
        for flag in ["-k", "-w"] {
            _ = wine_command(&server, root).arg(flag).status();
        }
    }
}
