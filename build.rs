//! Rebuilds the binary when a built-in case is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=fixtures");
    println!("cargo::rerun-if-changed=snapshots");
}
