//! Compiles the shim for Linux, and rebuilds the binary when a built-in case is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=fixtures");
    println!("cargo::rerun-if-changed=snapshots");
    println!("cargo::rerun-if-changed=src/program/toolchain/shim");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        compile_shim("main.c", "fast.o", &[]);
        compile_shim("main.c", "plain.o", &["-DPLAIN"]);
        compile_shim("main.c", "fast-linux.o", &["-DAS_LINUX"]);
        compile_shim("main.c", "plain-linux.o", &["-DPLAIN", "-DAS_LINUX"]);
        compile_shim("bare.c", "bare.o", &["-fPIC"]);
    }
}

/// Optimising the shim takes longer than a whole verdict, so it is done here and not by each command.
fn compile_shim(source: &str, name: &str, options: &[&str]) {
    let compiler = cc::Build::new().opt_level(2).debug(false).warnings(false).pic(false).get_compiler();
    let object = std::path::Path::new(&std::env::var_os("OUT_DIR").expect("cargo sets it")).join(name);
    let mut command = compiler.to_command();
    command.args(options);
    // Its variables must lie before the program's, out of the way of an array that is overrun.
    command.args(["-fno-zero-initialized-in-bss", "-fno-function-sections", "-fno-data-sections", "-fno-lto"]);
    command.args(["-fno-stack-protector", "-U_FORTIFY_SOURCE", "-g0", "-c"]);
    command.arg(format!("src/program/toolchain/shim/library/{source}")).arg("-o");
    assert!(command.arg(object).status().is_ok_and(|status| status.success()), "the shim does not compile");
}
