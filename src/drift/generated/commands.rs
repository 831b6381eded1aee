//! The commands of the project's own programs, with their flags.

use super::Obstacle;
use super::listing::{Entry, Listing};
use crate::drift::pipeline::{Offer, Page};
use crate::drift::programs::{Command, CommandId, Grammar};
use crate::surface::markers::Generated;
use crate::syntax::source::cli::{Takes, Trait};
use crate::text::order::distinct;
use crate::text::{markup, phrase};

/// Parsers may refer to each other in a circle.
const MAX_DEPTH: usize = 5;

fn is_open(command: &Command) -> bool {
    command.is(Trait::AnyFlag) || command.is(Trait::AnySubcommand) || command.is(Trait::AnyName)
}

fn flag((spellings, takes): &(Vec<Offer>, Takes)) -> Option<String> {
    let longest = spellings.iter().rev().map(|one| &one.name).max_by_key(|name| name.len())?;
    Some(markup::code(&format!("{longest}{}", if *takes == Takes::One { " VALUE" } else { "" })))
}

/// Says whether any of them may have more than was read.
fn add(grammar: &Grammar, id: CommandId, words: &str, depth: usize, entries: &mut Vec<Entry>) -> bool {
    let command = &grammar.linked.commands[id];
    let flags = distinct(command.flags.iter().filter_map(flag)).join(", ");
    entries.push(Entry { is_partial: is_open(command), ..Entry::new(words, [flags]) });
    let mut is_partial = is_open(command);
    for inner in distinct(command.subcommands.iter().copied().filter(|_| depth < MAX_DEPTH)) {
        is_partial |= match grammar.linked.commands[inner].names.first() {
            Some(name) => add(grammar, inner, &format!("{words} {}", name.name), depth + 1, entries),
            None => true,
        };
    }
    is_partial
}

pub fn list(Page { project, .. }: Page, passage: &Generated) -> Result<Listing, Obstacle> {
    let programs =
        project.programs().iter().filter(|one| passage.setting("program").is_none_or(|name| name == one.name));
    let (mut entries, mut gap) = (Vec::new(), None);
    for program in programs {
        let is_partial = project.grammar(program).is_none_or(|grammar| {
            let open =
                grammar.roots.iter().filter(|root| add(&grammar, **root, &program.name, 0, &mut entries)).count();
            open > 0 || is_open(&grammar.loose) || !grammar.loose.subcommands.is_empty()
        });
        let reason = || {
            format!(
                "the parser of {} was not read whole. If the command is gone, delete the entry.",
                phrase::code(&program.name)
            )
        };
        gap = gap.or(is_partial.then(reason));
    }
    if entries.is_empty() {
        return Err(Obstacle::Unknown(
            "no program was found that a manifest names, and whose parser can be read.".to_owned(),
        ));
    }
    Ok(Listing { header: &["Command", "Flags"], entries, gap, is_gone: |_, _| false })
}
