#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| ax_check::fuzzing::manifests(text));
