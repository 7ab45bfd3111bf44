//! The fuzz targets, on their seeds and on everything that fuzzing has found.

#[path = "../../fuzz/src/seeds.rs"]
mod seeds;
#[path = "../../fuzz/src/targets/mod.rs"]
mod targets;

use std::{fs, panic};

use self::targets::{TARGETS, Target};

/// The inputs that a target fails on, each after its name.
fn failures(target: &Target, inputs: impl IntoIterator<Item = String>) -> Vec<String> {
    let failed =
        inputs.into_iter().filter(|input| panic::catch_unwind(|| (target.run)(input)).is_err());
    failed.map(|input| format!("{}: {input}", target.name)).collect()
}

#[test]
fn every_target_passes_on_its_seeds() {
    let failed = TARGETS.iter().flat_map(|target| {
        let seeds = target.seeds();
        assert!(seeds.len() >= 3, "{} has too few seeds", target.name);
        failures(target, seeds)
    });
    assert_eq!(failed.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_finding_stays_mended() {
    let mut failed = Vec::new();
    for file in fs::read_dir(seeds::root().join("fuzz/findings")).unwrap() {
        let path = file.unwrap().path();
        let target = TARGETS.iter().find(|it| path.extension().is_some_and(|own| own == it.name));
        let target = target.expect("a finding's name ends in that of its target");
        failed.extend(failures(target, [fs::read_to_string(path).unwrap()]));
    }
    assert_eq!(failed, [""; 0]);
}
