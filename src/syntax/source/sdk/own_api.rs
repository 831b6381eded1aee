//! A project's own function or type for tools: `newTool("name", "What it does", …)` and `ToolSpec { name, description }`.

use super::{go_sdk, uses_a_tool};
use crate::syntax::source::Hidden;
use crate::syntax::source::code::Kind;
use crate::syntax::source::link::Piece;
use crate::syntax::source::recognise::{
    Call, NAME_KEYS, Parts, Reader, SCHEMA_KEYS, Site, is_tool_name, mentions_tools,
};
use crate::syntax::source::scope::Scoped;
use crate::text::names;

/// Nothing says that all its tools are defined in the way that was understood.
pub const OWN_WAY: &str = "tools are defined in a way of the project's own";

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    let Some(call) = site.call.as_ref().filter(|_| !reader.taken.contains(&site.span())) else { return };
    let maker =
        if matches!(call.name, "new" | "New" | "Create" | "create" | "of") { call.receiver_name() } else { call.name };
    let is_for_tools = mentions_tools(maker) || (matches!(maker, "super" | "base") && reader.is_in_tools_module);
    if !is_for_tools || uses_a_tool(maker) || names::lower_words(maker).last().is_some_and(|word| is_a_part(word)) {
        return;
    }
    let defined = reader.scan.definitions.len();
    if let Some(fields) = call.keywords().filter(|fields| fields.code.first_field(NAME_KEYS).is_some()) {
        let has_schema = fields.code.first_field(&SCHEMA_KEYS[..2]).is_some();
        let is_title = fields
            .field(NAME_KEYS)
            .is_some_and(|name| reader.evaluator.value(&name).as_str().is_some_and(|name| !is_tool_name(name)));
        if has_schema || (fields.code.field("description").is_some() && !is_title) {
            reader.define_object(fields, site.around, |parts| {
                (parts.is_guess, parts.is_open, parts.is_wrapped) = (true, true, true)
            });
        }
        if has_schema {
            return;
        }
    } else if let Some(parts) = by_position(reader, call, maker) {
        reader.define(site.span(), parts, site.around);
        // In Go, a generic wrapper makes the schema from the type that it is given, or from its handler's.
        let given = if let Kind::Index(_, types) = &call.callee.kind {
            types.first().map(|kind| site.at.with(kind))
        } else {
            None
        };
        let input = given.or_else(|| call.arguments.iter().find_map(|argument| go_sdk::input_of(reader, argument)));
        input.filter(|_| reader.path.ends_with(".go")).inspect(|input| go_sdk::complete(reader, site.span(), input));
    }
    if reader.scan.definitions.len() > defined {
        reader.gap(site.span(), OWN_WAY, Hidden::Written);
    }
}

/// The last word of a type that is about tools and is none.
fn is_a_part(word: &str) -> bool {
    const WORDS: &[&str] = &[
        "param", "parameter", "arg", "argument", "property", "field", "category", "group", "set", "exception",
        "option", "example", "prompt", "resource",
    ];
    WORDS.contains(&word)
}

/// A name and then a sentence, perhaps after the server.
fn by_position<'c>(reader: &Reader<'_, 'c>, call: &Call<'c>, maker: &str) -> Option<Parts<'c>> {
    const DEFINES: &[&str] = &["define", "definition", "register", "add", "make", "new"];
    let says_it_defines = names::lower_words(maker).iter().any(|word| DEFINES.contains(&word.as_str()));
    let text_of = |argument: &Scoped| reader.evaluator.value(argument).as_str().map(str::to_owned);
    let at = call
        .arguments
        .iter()
        .take(3)
        .position(|argument| text_of(argument).is_some() || is_a_name_constant(argument))?;
    let name = &call.arguments[at];
    // A title may stand before the description.
    let written_part = |argument: &Scoped<'c>| {
        let pieces = reader.evaluator.pieces(argument)?.into_iter();
        Some(
            pieces
                .filter_map(|piece| if let Piece::Text(text) = piece { Some(text) } else { None })
                .collect::<String>(),
        )
    };
    let sentence_of =
        |argument: &Scoped<'c>| text_of(argument).or_else(|| written_part(argument).filter(|part| !part.is_empty()));
    let sentences =
        call.arguments[at + 1..].iter().take(2).filter_map(|argument| Some((sentence_of(argument)?, argument)));
    let parts = |description: &Scoped<'c>| Parts {
        name: Some(name.clone()),
        description: Some(description.clone()),
        is_guess: true,
        is_open: true,
        ..Parts::default()
    };
    let Some((sentence, description)) = sentences.max_by_key(|(sentence, _)| sentence.len()) else {
        // One that is computed is known by what the code calls it.
        let computed =
            call.arguments.get(at + 1).filter(|next| names::fold(next.code.last_name()).ends_with("description"));
        return computed.filter(|_| text_of(name).is_some_and(|name| is_tool_name(&name))).map(parts);
    };
    let words: Vec<&str> = sentence.split_whitespace().collect();
    let written = text_of(name);
    // A menu of tools has each name beside a label that spells it out.
    let is_label = written.as_deref().map(names::fold) == Some(names::fold(&sentence))
        || words.iter().all(|word| word.starts_with(char::is_uppercase));
    let is_template = sentence.contains(['%', '{']) && sentence.len() <= 80;
    let is_described = !is_template && if says_it_defines { words.len() > 1 } else { words.len() > 2 && !is_label };
    (is_described && written.is_none_or(|name| is_tool_name(&name))).then(|| parts(description))
}

fn is_a_name_constant(argument: &Scoped) -> bool {
    argument.symbol().is_some_and(|symbol| symbol.is_constant() && names::fold(&symbol.written()).contains("name"))
}
