//! Yargs.

use super::reader::{Reader, Site};
use super::{Edit, Handle, Takes, Trait, Word};
use crate::syntax::source::code::{Code, Kind};
use crate::text::names;

/// Methods that name flags by their first argument.
const DECLARING: &[&str] = &[
    "boolean", "string", "number", "array", "count", "describe", "default", "choices", "demandOption", "nargs",
    "coerce", "config", "help", "normalize",
];
/// Methods that give their parser back, and change nothing that is checked.
const PLAIN: &[&str] = &[
    "usage", "version", "example", "epilog", "epilogue", "wrap", "demandCommand", "check", "middleware", "fail", "env",
    "parserConfiguration", "showHelpOnFail", "group", "conflicts", "implies", "recommendCommands", "exitProcess",
    "positional", "locale", "global", "hide", "strictCommands", "updateStrings",
];

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    let is_its_file = reader.has("yargs");
    match &site.code.kind {
        Kind::Import(module, member) if module == "yargs" && member.as_deref().is_none_or(|name| name == "default") => {
            return Some(parser(reader, site.code));
        }
        Kind::Object(_)
            if site.code.field("command").is_some() && site.code.first_field(&["handler", "builder"]).is_some() =>
        {
            let field = |key| site.code.field(key);
            return Some(command(reader, field("command")?, field("aliases"), field("builder")));
        }
        Kind::Call(..) => {}
        _ => return None,
    }
    let (arguments, own) = (site.code.arguments(), &site.receiver);
    let first = arguments.first().and_then(|first| reader.word(first));
    match (site.name, arguments) {
        ("yargs", _) => return Some(parser(reader, site.code)),
        ("require", _) if matches!(&*first.as_ref()?.text, "yargs" | "yargs/yargs") && *own == Handle::Unknown => {
            return Some(parser(reader, site.code));
        }
        ("require", _) if is_its_file && *own != Handle::Unknown => {}
        ("option" | "options", [all]) if first.is_none() && (is_its_file || site.name == "options") => {
            options(reader, own, all)
        }
        ("option" | "options", [_, rest @ ..])
            if first.as_ref().map_or(is_its_file, |name| !name.text.starts_with('-')) =>
        {
            option(reader, own, first, rest.first());
        }
        ("command" | "commands", [usage, rest @ ..]) if is_its_file || rest.len() > 1 => {
            let is_module = reader.words(usage).is_none() && rest.is_empty();
            let made = if is_module { reader.handle(usage) } else { command(reader, usage, None, rest.get(1)) };
            reader.edit(own, Edit::Subcommand(made));
        }
        _ if !is_its_file => return None,
        ("commandDir" | "completion", _) => reader.mark(own, Trait::AnySubcommand),
        ("config", []) => {
            reader.flag(own, Some(vec![Word { text: "--config".to_owned(), span: site.code.span }]), Takes::One)
        }
        ("scriptName", [name]) => reader.name(own, reader.words(name)),
        ("strict" | "strictOptions", []) => reader.mark(own, Trait::IsStrict),
        ("alias", [_, ..]) => {
            let all: Option<Vec<Vec<Word>>> = arguments.iter().map(|one| reader.words(one)).collect();
            reader.flag(own, all.map(|all| all.concat().iter().flat_map(spellings).collect()), Takes::Unknown);
        }
        (name, [keys, ..]) if DECLARING.contains(&name) && !matches!(keys.kind, Kind::Bool(_)) => {
            reader.flag(own, reader.words(keys).map(|keys| keys.iter().flat_map(spellings).collect()), Takes::Unknown);
        }
        (name, _) if PLAIN.contains(&name) || DECLARING.contains(&name) || name.starts_with("strict") => {}
        _ => return None,
    }
    Some(own.clone())
}

fn parser(reader: &mut Reader, code: &Code) -> Handle {
    let made = reader.command(code.span, &[Trait::IsLenient]);
    if reader.has("._") {
        reader.mark(&made, Trait::AnyOperand);
    }
    if reader.has("unknown-options-as-args") {
        reader.mark(&made, Trait::AnyFlag);
    }
    made
}

/// `usage` is a string such as `quote <zone>`, or a list of such.
fn command<'c>(
    reader: &mut Reader<'_, 'c>,
    usage: &'c Code,
    aliases: Option<&'c Code>,
    builder: Option<&'c Code>,
) -> Handle {
    let made = reader.command(usage.span, &[]);
    let usages = reader.words(usage).map(|all| all.iter().map(|one| one.split(&[' '])).collect::<Vec<_>>());
    let names: Option<Vec<Word>> =
        usages.as_ref().map(|all| all.iter().filter_map(|words| words.first().cloned()).collect());
    if names.iter().flatten().any(|name| matches!(&*name.text, "$0" | "*")) {
        reader.mark(&made, Trait::IsDefault);
    }
    // A positional can be given as a flag too.
    for operand in usages.iter().flatten().flat_map(|words| words.iter().skip(1)) {
        reader.edit(&made, Edit::Operand(Vec::new(), Takes::Unknown));
        reader.flag(
            &made,
            Some(operand.split(&['<', '>', '[', ']', '.', '|']).iter().flat_map(spellings).collect()),
            Takes::Unknown,
        );
    }
    reader.name(&made, names);
    reader.name(&made, aliases.map_or(Some(Vec::new()), |aliases| reader.words(aliases)));
    match builder {
        Some(all) if reader.resolved(all).is_object() => options(reader, &made, all),
        Some(builder) => reader.hand_to(builder, &made),
        None => {}
    }
    made
}

fn options<'c>(reader: &mut Reader<'_, 'c>, command: &Handle, all: &'c Code) {
    reader.fields(all).into_iter().for_each(|(name, settings)| option(reader, command, name, Some(settings)));
}

fn option<'c>(reader: &mut Reader<'_, 'c>, command: &Handle, name: Option<Word>, settings: Option<&'c Code>) {
    let settings = settings.map(|settings| reader.resolved(settings));
    let aliases = match settings {
        Some(settings) if !settings.is_object() => None,
        _ => {
            settings.and_then(|settings| settings.field("alias")).map_or(Some(Vec::new()), |alias| reader.words(alias))
        }
    };
    let kind = settings.and_then(|settings| settings.field("type")?.as_text());
    let all = name.zip(aliases).map(|(name, aliases)| [name].iter().chain(&aliases).flat_map(spellings).collect());
    let takes = if matches!(kind, Some("string" | "number")) { Takes::One } else { Takes::Unknown };
    reader.flag_with_default(command, all, takes, settings.and_then(|settings| settings.field("default")));
}

/// As it is declared, in both of the cases that yargs expands it to, and with a dot for its parts.
fn spellings(name: &Word) -> Vec<Word> {
    let kebab = Word::kebab(&name.text, name.span);
    let capital = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let words = names::lower_words(&name.text).into_iter().filter(|word| word.is_ascii()).enumerate();
    let camel = words.map(|(index, word)| if index == 0 { word } else { capital(&word) }).collect();
    let others = [kebab.text, camel, format!("{}.", name.text)].map(|text| Word { text, span: name.span });
    [name.clone()].iter().chain(&others).map(Word::dashed).collect()
}
