//! Reads the words of a command as its program would.

use super::{Command, CommandId, Grammar};
use crate::drift::cues;
use crate::drift::pipeline::Offer;
use crate::syntax::source::cli::{Takes, Trait};

/// Parsers add these by themselves.
const BUILT_IN: &[&str] =
    &["--help", "--version", "--install-completion", "--show-completion", "help", "completion", "__complete"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Flag,
    Subcommand,
    /// An operand whose words are listed.
    Choice,
    /// An operand past the last.
    Extra,
}

#[derive(Clone)]
pub struct Reading {
    pub role: Role,
    /// The subcommands before it.
    pub within: Vec<String>,
    /// The words that may stand there.
    pub offers: Vec<Offer>,
    /// Nothing if it is taken. Else whether the words on offer are all.
    pub is_refused: Option<bool>,
}

/// What is left of `[--zone=<name>]`.
pub fn bare(word: &str) -> &str {
    word.trim_start_matches('[').split(['=', ']', '[']).next().unwrap_or_default()
}

pub fn is_plain_word(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_:".contains(c))
        && !word.ends_with(':')
}

struct Walk<'g> {
    grammar: &'g Grammar,
    /// From the root.
    path: Vec<&'g Command>,
    within: Vec<String>,
    operands: usize,
    /// A word could not be placed, so the command may be any below the last.
    is_lost: bool,
}

impl<'g> Walk<'g> {
    fn command(&self) -> &'g Command {
        self.path[self.path.len() - 1]
    }

    fn subcommands(&self, of: &'g Command) -> impl Iterator<Item = &'g Command> + use<'g> {
        let all = &self.grammar.linked.commands;
        of.subcommands.iter().map(move |id| &all[*id])
    }

    fn enter(&mut self, command: &'g Command) {
        self.path.push(command);
        self.operands = 0;
    }

    /// The one that runs if the next word names none.
    fn default(&self) -> Option<&'g Command> {
        let command = self.command();
        let is_only = command.is(Trait::SkipsOnlySubcommand) && command.subcommands.len() == 1;
        self.subcommands(command).find(|one| is_only || one.is(Trait::IsDefault))
    }

    /// Those whose flags may stand here.
    fn in_reach(&self) -> Vec<&'g Command> {
        let mut all = self.path.clone();
        let mut below = vec![self.command()];
        // Without a subcommand, docs often show a flag that all of them take.
        while let Some(command) = below.pop().filter(|_| all.len() < self.grammar.linked.commands.len() * 2) {
            all.extend(self.subcommands(command));
            below.extend(self.subcommands(command));
        }
        if self.is_lost {
            all.extend(self.subcommands(&self.grammar.loose));
        }
        all.push(&self.grammar.loose);
        all
    }

    fn flag(&self, written: &str) -> (Option<Takes>, Reading) {
        let reach = self.in_reach();
        let has = |with| reach.iter().any(|command| command.is(with));
        let name = if !written.starts_with("--") && written.len() > 2 && has(Trait::HasOneDash) {
            format!("-{written}")
        } else {
            written.to_owned()
        };
        let fits = |known: &str| {
            let is_negated = |a: &str, b: &str| a.replacen("no-", "", 1) == b;
            known == name
                || is_negated(&name, known)
                || is_negated(known, &name)
                || (known.ends_with('.') && name.starts_with(known))
                || (has(Trait::Abbreviates) && name.starts_with("--") && known.starts_with(&name))
                || (has(Trait::HasOneDash) && name.strip_prefix('-') == Some(known))
        };
        let flags = || reach.iter().rev().flat_map(|command| &command.flags);
        let mut found =
            flags().filter(|(names, _)| names.iter().any(|known| fits(&known.name))).map(|(_, takes)| *takes);
        let takes = found.next().map(|first| if found.all(|other| other == first) { first } else { Takes::Unknown });
        let own = self
            .path
            .iter()
            .rev()
            .copied()
            .chain(self.default())
            .chain([&self.grammar.loose])
            .flat_map(|command| &command.flags);
        let offers = own.filter_map(|(names, _)| {
            names.iter().find(|known| known.name == name).or(names.iter().find(|known| known.name.starts_with("--")))
        });
        let is_judged = name.starts_with("--") && !BUILT_IN.contains(&&*name);
        let is_closed = !(has(Trait::AnyFlag) || (self.is_lost && has(Trait::AnySubcommand)));
        let offers = offers
            .filter(|offer| !offer.name.ends_with('.'))
            .map(|offer| Offer { name: offer.name[usize::from(name != written)..].to_owned(), ..offer.clone() });
        (takes, self.reading(Role::Flag, offers.collect(), takes.is_none().then_some(is_judged && is_closed)))
    }

    fn reading(&self, role: Role, offers: Vec<Offer>, is_refused: Option<bool>) -> Reading {
        Reading { role, within: self.within.clone(), offers, is_refused }
    }

    /// Nothing if it may be any word.
    fn operand(&mut self, word: &str, may_be_value: bool) -> Option<Reading> {
        let (command, loose) = (self.command(), &self.grammar.loose);
        let is_named = |one: &&Command| one.names.iter().any(|name| name.name == word);
        let offers: Vec<Offer> = self
            .subcommands(command)
            .filter_map(|one| one.names.iter().find(|name| name.name == word).or(one.names.first()).cloned())
            .filter(|one| is_plain_word(&one.name))
            .collect();
        let own: Vec<_> = self.subcommands(command).filter(is_named).collect();
        let stray = || self.subcommands(loose).find(is_named);
        if let Some(next) = own.first().copied().or_else(stray) {
            let reading = self.reading(Role::Subcommand, offers, None);
            // Of two with one name, there is no telling which is meant.
            self.path.extend(own.iter().skip(1));
            self.is_lost |= own.len() != 1;
            self.enter(next);
            self.within.push(word.to_owned());
            return Some(reading);
        }
        if may_be_value || self.is_lost {
            self.operands += usize::from(may_be_value) * command.operands.len();
            self.is_lost |= !command.subcommands.is_empty() && !may_be_value;
            return None;
        }
        if let Some(default) = self.default().filter(|_| self.path.len() < 8) {
            self.enter(default);
            return self.operand(word, false).filter(|reading| reading.is_refused.is_none());
        }
        let may_have_others = command.is(Trait::AnySubcommand)
            || loose.is(Trait::AnySubcommand)
            || self
                .subcommands(command)
                .chain(self.subcommands(loose))
                .any(|one| one.is(Trait::AnyName) || one.names.is_empty() && one.subcommands.is_empty());
        let is_judged =
            is_plain_word(word) && !BUILT_IN.contains(&word) && !cues::is_placeholder(word) && !cues::is_generic(word);
        let takes_any = command.is(Trait::AnyOperand) || command.operands.iter().any(|(_, takes)| *takes != Takes::One);
        let is_closed = is_judged && !takes_any && !may_have_others;
        let declared = command.operands.get(self.operands);
        self.operands += 1;
        self.is_lost = (!command.subcommands.is_empty() && declared.is_none()) || command.is(Trait::AnySubcommand);
        match declared {
            Some((choices, _)) if choices.is_empty() => None,
            Some((choices, _)) => {
                let is_listed = choices.iter().any(|choice| choice.name == word);
                Some(self.reading(
                    Role::Choice,
                    choices.clone(),
                    (!is_listed).then_some(is_closed && command.operands.len() == 1),
                ))
            }
            None if !command.subcommands.is_empty() => Some(self.reading(Role::Subcommand, offers, Some(is_closed))),
            None => {
                let is_counted = command.is(Trait::CountsOperands)
                    && !command.is(Trait::AnyFlag)
                    && self.operands == 1
                    && !self.path.iter().any(|above| above.is(Trait::AnySubcommand));
                Some(self.reading(Role::Extra, Vec::new(), Some(is_closed && is_counted)))
            }
        }
    }
}

/// One for each word that is a flag or a name.
pub fn read(grammar: &Grammar, root: CommandId, words: &[String]) -> Vec<Option<Reading>> {
    let path = vec![&grammar.linked.commands[root]];
    let mut walk = Walk { grammar, path, within: Vec::new(), operands: 0, is_lost: false };
    let (mut readings, mut flags, mut pending) = (vec![None; words.len()], Vec::new(), Takes::Nothing);
    for (index, word) in words.iter().enumerate().take_while(|(_, word)| !matches!(&***word, "--" | "help")) {
        if bare(word).starts_with('-') && word.len() > 1 {
            let takes = walk.flag(bare(word)).0.unwrap_or(Takes::Unknown);
            pending = if word.contains('=') { Takes::Nothing } else { takes };
            flags.push(index);
        } else if pending == Takes::One {
            pending = Takes::Nothing;
        } else if !matches!(word.to_ascii_lowercase().trim_matches(['[', ']', '<', '>', '.']), "options" | "flags") {
            readings[index] = walk.operand(word, pending == Takes::Unknown);
            pending = if readings[index].is_some() { Takes::Nothing } else { pending };
            // The words after a wrong one say nothing more.
            if readings[index].as_ref().is_some_and(|reading| reading.is_refused == Some(true)) {
                return readings;
            }
        }
    }
    // A flag may stand before its subcommand.
    flags.into_iter().for_each(|index| readings[index] = Some(walk.flag(bare(&words[index])).1));
    readings
}
