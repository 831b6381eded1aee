//! Cobra. Its flags are pflag's, which `go_flag` reads.

use super::reader::{Reader, Site};
use super::{Edit, Handle, Trait};
use crate::syntax::source::code::Kind;

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    let command = &site.receiver;
    match (site.name, site.is_call()) {
        ("Command", true) if site.receiver_name == "cobra" => return Some(literal(reader, site)),
        ("AddCommand", true) => {
            for added in site.code.arguments() {
                let added = reader.handle(added);
                reader.edit(command, Edit::Subcommand(added));
            }
        }
        ("Flags" | "PersistentFlags" | "LocalFlags" | "Root", true) => {}
        // A field that is set later.
        ("Run" | "RunE" | "Args", false) => reader.mark(command, Trait::AnyOperand),
        ("Aliases", false) => reader.mark(command, Trait::AnyName),
        ("DisableFlagParsing" | "FParseErrWhitelist", false)
        | ("SetGlobalNormalizationFunc" | "SetNormalizeFunc" | "SetInterspersed", true) => {
            reader.mark(command, Trait::AnyFlag);
        }
        // It may put a default command before the words.
        ("SetArgs", true) => [Trait::AnyFlag, Trait::AnyOperand].into_iter().for_each(|one| reader.mark(command, one)),
        _ => return None,
    }
    Some(command.clone())
}

fn literal<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Handle {
    let (made, field) = (reader.command(site.code.span, &[]), |key| site.code.keyword(key));
    // `"get " + usage` has its name all the same.
    let usage = field("use").and_then(|usage| match &usage.kind {
        Kind::Join(parts) => {
            reader.word(usage).or_else(|| reader.word(parts.first()?).filter(|start| start.text.contains(' ')))
        }
        _ => reader.word(usage),
    });
    reader.name(&made, usage.map(|usage| usage.split(&[' ']).into_iter().take(1).collect()));
    reader.name(&made, field("aliases").map_or(Some(Vec::new()), |aliases| reader.words(aliases)));
    if field("args").map_or(field("run").or(field("runE")).is_some(), |check| check.last_name() != "NoArgs") {
        reader.mark(&made, Trait::AnyOperand);
    }
    if field("disableFlagParsing").or(field("fParseErrWhitelist")).is_some() {
        reader.mark(&made, Trait::AnyFlag);
    }
    if reader.has("EnablePrefixMatching") {
        reader.mark(&made, Trait::AnySubcommand);
    }
    made
}
