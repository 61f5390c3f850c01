#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| _ = oddsmith_fuzz::model(text));
