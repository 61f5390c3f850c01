#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| _ = oddsmith_fuzz::table(bytes));
