//! The parser of the languages with braces, and all that reads its tree.
#![no_main]

use ax_check::syntax::source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for path in ["tools/a.go", "tools/a.rs", "tools/A.cs", "tools/A.java", "tools/A.kt"] {
        let Some(Ok(scan)) = source::scan(path, text) else { continue };
        for definition in &source::link(&[(path, &scan)])[0].definitions {
            definition.tool.walk(&mut |value| assert!(text.get(value.span.start()..value.span.end()).is_some()));
        }
    }
});
