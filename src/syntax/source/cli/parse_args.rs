//! `parseArgs` of node:util.

use super::reader::{Reader, Site};
use super::{Handle, Takes, Trait};
use crate::syntax::source::code::Kind;

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    let settings = reader.resolved(site.code.arguments().first().filter(|_| site.name == "parseArgs")?);
    let options = settings.field("options")?;
    // What the operands mean is up to the code.
    let made = reader.command(site.code.span, &[Trait::AnyOperand]);
    if settings.field("strict").is_some_and(|strict| !matches!(strict.kind, Kind::Bool(true))) {
        reader.mark(&made, Trait::AnyFlag);
    }
    for (name, option) in reader.fields(options) {
        let short = option.field("short").and_then(|short| reader.word(short));
        let takes = match option.field("type").and_then(|kind| kind.as_text()) {
            Some("string") => Takes::One,
            Some(_) => Takes::Nothing,
            None => Takes::Unknown,
        };
        let names = name.map(|name| [name].iter().chain(&short).map(|word| word.dashed()).collect());
        reader.flag_with_default(&made, names, takes, option.field("default"));
    }
    Some(Handle::Unknown)
}
