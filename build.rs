//! Rebuilds the crate when a file is added to a folder that is embedded in it.

fn main() {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=src/opponent/tuned");
    println!("cargo::rerun-if-changed=src/opponent/networks");
}
