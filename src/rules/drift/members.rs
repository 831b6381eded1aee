//! The findings on names that a type, a module, a function or a file lacks.

use crate::drift::kinds::located::{Located, Tie};
use crate::drift::kinds::member::Member;
use crate::drift::pipeline::{Candidate, Kind, reported};
use crate::rules::prelude::*;
use crate::syntax::source::sample::Role;
use crate::text::phrase::count;

const HELP: &str = "Use the name that the code has now, or remove the mention.";

pub fn of_types_and_modules(page: Page, findings: &mut Findings) {
    for Candidate { mention, mismatch, truth, judgement, .. } in reported::<Member>(page) {
        let (holder, name, real) =
            (code(&mismatch.clues.holder), code(&mention.name), mismatch.clues.count.unwrap_or_default());
        let message = match mention.detail.role {
            Role::Member => format!("{holder} has no {name}."),
            Role::Field => format!("{holder} has no field {name}."),
            Role::Keyword => format!("{holder} has no parameter {name}."),
            Role::Arguments(given) => format!("{holder} takes {}, and is given {given}.", count(real, "argument")),
            Role::Results(taken) => format!("{holder} has {}, and the sample takes {taken}.", count(real, "result")),
        };
        let guess = mismatch.nearest.as_deref().map(|name| Guess::for_name(&mention.name, name));
        let finding =
            findings.add(mention.place(), message, if truth.is_some() { "Call it as it is declared." } else { HELP });
        finding
            .subject(&mention.name)
            .offer(None, None, guess)
            .searched(&Member::offers(page, &mention))
            .judged(&judgement);
        truth.into_iter().for_each(|place| _ = finding.related(place, "It is declared here"));
    }
}

/// Either the numbers of lines, or the names.
pub fn in_files(page: Page, findings: &mut Findings, wants_lines: bool) {
    let wanted = reported::<Located>(page).filter(|one| (one.mention.detail.tie == Tie::Line) == wants_lines);
    for Candidate { mention, mismatch, truth, judgement, .. } in wanted {
        let (path, name) = (&mention.detail.path, &*mention.name);
        let finding = match mismatch.clues.zip(truth) {
            Some((lines, end)) if wants_lines => findings
                .add(
                    mention.place(),
                    format!("{} has {}, and no line {name}.", code(path), count(lines, "line")),
                    "Name the function in place of its line.",
                )
                .subject(&format!("{path}:{name}"))
                .related(end, "It ends here"),
            Some((most, place)) => findings
                .add(
                    mention.place(),
                    format!("{} takes only {}.", code(name), count(most, "argument")),
                    "Call it as it is declared.",
                )
                .subject(name)
                .related(place, "It is declared here"),
            None => findings
                .add(
                    mention.place(),
                    format!("{} has no {}.", code(path), code(name)),
                    "Correct the name, or the file.",
                )
                .subject(name)
                .offer(None, None, mismatch.nearest.as_deref().map(|nearest| Guess::for_name(name, nearest)))
                .searched(&Located::offers(page, &mention)),
        };
        finding.judged(&judgement);
    }
}
