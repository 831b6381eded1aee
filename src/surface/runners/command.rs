//! The tasks that a command runs, read as its program reads them.

use super::{ALL, Program, Runner};
use crate::syntax::arguments::{Argument, lists};

#[derive(Clone)]
pub struct Call {
    pub runner: &'static Runner,
    pub program: &'static Program,
    /// A dependency's program would do as well as a task.
    pub may_be_program: bool,
    pub filters: Vec<String>,
    pub folder: Option<String>,
}

impl Call {
    /// The names that a command runs, and how: once for each runner that has a part in it.
    pub fn read<'w>(words: &[&'w str]) -> Vec<(Vec<&'w str>, Self)> {
        let Some(first) = words.first().map(|word| word.trim_start_matches("./").trim_start_matches("bin/")) else {
            return Vec::new();
        };
        let programs = ALL.iter().flat_map(|&runner| runner.programs.iter().map(move |program| (runner, program)));
        let read = |(runner, program): (&'static Runner, &'static Program)| match program.name.strip_prefix(first)? {
            "" => Self::of(runner, program, &words[1..]),
            rest => Self::of(runner, program, words.get(2..).filter(|_| rest.strip_prefix(' ') == Some(words[1]))?),
        };
        programs.filter_map(read).collect()
    }

    /// Nothing if that cannot be told.
    fn of<'w>(runner: &'static Runner, program: &'static Program, words: &[&'w str]) -> Option<(Vec<&'w str>, Self)> {
        let (mut filters, mut folder, mut operands, mut given) = (Vec::new(), None, Vec::<&str>::new(), Vec::new());
        for argument in program.grammar.read(words) {
            let has_name = operands.last().is_some_and(|last| !lists(program.verbs, last));
            match argument {
                Argument::Flag { name, .. } if name == "--if-present" && lists(program.aside, name) => return None,
                _ if has_name && !program.takes_later_flags => {}
                Argument::Flag { name, .. } if lists(program.aside, name) => return None,
                Argument::Flag { name, value } if lists(program.filters, name) => filters.push(value?.to_owned()),
                Argument::Flag { name, value } if lists(program.folders, name) => folder = Some(value?.to_owned()),
                Argument::Flag { name, value } if lists(program.naming, name) => given.extend(value?.split([',', ' '])),
                Argument::Flag { .. } => {}
                Argument::Unknown(_) if has_name => {}
                Argument::Unknown(_) => return None,
                Argument::Operand(word) if word.contains('=') || word.bytes().all(|byte| byte.is_ascii_digit()) => {}
                Argument::Operand(word) if program.filter_verb.is_some_and(|verb| operands == [verb]) => {
                    filters.push(word.to_owned());
                    operands.clear();
                }
                Argument::Operand(word) => operands.push(word),
            }
        }
        let is_built_in = operands.first().is_some_and(|first| lists(program.built_ins, first));
        let (names, may_be_program) = (program.named)(&operands).filter(|_| !is_built_in)?;
        Some(([given, names].concat(), Self { runner, program, may_be_program, filters, folder }))
    }
}
