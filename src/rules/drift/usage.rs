//! The findings on words that one of the project's programs does not take.

use crate::drift::kinds::usage::{Usage, Word};
use crate::drift::pipeline::{Candidate, reported};
use crate::drift::programs::walk::Role;
use crate::rules::prelude::*;

pub fn of_programs(page: Page, findings: &mut Findings) {
    for Candidate { mention, mismatch, judgement, .. } in reported::<Usage>(page) {
        let name = code(&mention.name);
        let command = match (&mention.detail, &mismatch.clues) {
            (Word::Argument(run, _), Some(reading)) => {
                code(&[std::slice::from_ref(&run.program.name), &reading.within].concat().join(" "))
            }
            _ => "This project".to_owned(),
        };
        let message = match mismatch.clues.as_ref().map(|reading| reading.role) {
            Some(Role::Flag) => format!("{command} has no flag {name}."),
            Some(Role::Subcommand) => format!("{command} has no subcommand {name}."),
            Some(Role::Choice) => format!("{command} does not take {name}."),
            Some(Role::Extra) => format!("{command} takes no subcommand or operand, and is given {name}."),
            None => format!("{command} has no program {name}."),
        };
        let guess = mismatch.nearest.as_deref().map(|nearest| Guess::for_name(&mention.name, nearest));
        findings
            .add(mention.place(), message, "Write the command as the program takes it.")
            .subject(&mention.name)
            .offer(None, None, guess)
            .searched(|| mismatch.clues.map(|reading| reading.offers).unwrap_or_default())
            .judged(&judgement);
    }
}
