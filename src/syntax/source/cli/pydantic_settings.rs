//! A class of pydantic-settings that parses the command line: each field is a flag.

use super::reader::{Reader, Site};
use super::{Handle, Takes, Trait, Word};
use crate::syntax::source::code::{Class, Code, Kind};

const MAX_DEPTH: usize = 4;
/// With one of these, a flag need not have its field's name.
const RENAMING: &[&str] = &[
    "alias=", "alias_generator", "cli_prefix", "cli_shortcuts", "cli_ignore_unknown_args=True", "CliSubCommand",
    "CliUnknownArgs", "cli_flag_prefix_char",
];
const SCALARS: &[&str] =
    &["str", "int", "float", "bool", "Path", "SecretStr", "list", "Optional", "Literal", "Annotated"];

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    let Kind::Class(class) = &site.code.kind else { return None };
    let written = site.code.span.slice(reader.text);
    let is_run = reader.has("CliApp.run(") && reader.text.contains(&format!("CliApp.run({}", class.name));
    if !is_run && (!written.contains("cli_parse_args") || written.contains("cli_parse_args=False")) {
        return None;
    }
    let made = reader.command(site.code.head(), &[Trait::AnyOperand]);
    // A subclass adds its own fields.
    if class.name.contains("Base") || reader.text.contains(&format!("({}):", class.name)) {
        reader.mark(&made, Trait::AnyFlag);
    }
    // `CliApp` spells the flags of a plain model with hyphens.
    let is_kebab = written.contains("cli_kebab_case") || class.bases.iter().any(|base| base.last_name() == "BaseModel");
    fields(reader, &made, (site.code, class), "--", is_kebab, MAX_DEPTH);
    Some(made)
}

fn fields<'c>(
    reader: &mut Reader<'_, 'c>,
    command: &Handle,
    (code, class): (&Code, &'c Class),
    prefix: &str,
    is_kebab: bool,
    depth: usize,
) {
    let is_plain = class.bases.iter().all(|base| matches!(base.last_name(), "BaseSettings" | "BaseModel"));
    if !is_plain || depth == 0 || RENAMING.iter().any(|mark| code.span.slice(reader.text).contains(mark)) {
        reader.mark(command, Trait::AnyFlag);
    }
    for field in class.members().filter(|_| depth > 0) {
        let Some(annotation) = &field.annotation else { continue };
        let name = format!("{prefix}{}", if is_kebab { field.name.replace('_', "-") } else { field.name.clone() });
        let word = |text: String| Some(vec![Word { text, span: field.span }]);
        reader.flag_with_default(command, word(name.clone()), Takes::Unknown, field.default_value());
        let mut kinds = vec![annotation];
        annotation.each_local(&mut |inner| kinds.push(inner));
        for kind in
            kinds.into_iter().filter(|kind| matches!(kind.kind, Kind::Name(_)) && !SCALARS.contains(&kind.last_name()))
        {
            match reader.resolved(kind) {
                model @ Code { kind: Kind::Class(inner), .. }
                    if inner.members().any(|one| one.annotation.is_some()) =>
                {
                    fields(reader, command, (model, inner), &format!("{name}."), is_kebab, depth - 1);
                }
                Code { kind: Kind::Class(_), .. } => {}
                _ => reader.flag(command, word(format!("{name}.")), Takes::Unknown),
            }
        }
    }
}
