//! The findings on names that a type, a module, a function or a file lacks.

use crate::drift::kinds::located::{Located, Tie};
use crate::drift::kinds::member::Member;
use crate::drift::pipeline::{Candidate, Kind, reported};
use crate::rules::prelude::*;
use crate::syntax::source::sample::Role;
use crate::text::phrase::count;

const HELP: &str = "Use the name that the code has now, or remove the mention.";
const AS_DECLARED: &str = "Call it as it is declared.";

pub fn of_types_and_modules(page: Page, findings: &mut Findings) {
    for Candidate { mention, mismatch, truth, judgement, .. } in reported::<Member>(page) {
        let (holder, name, real) =
            (code(&mismatch.clues.holder), code(&mention.name), mismatch.clues.count.unwrap_or_default());
        let message = match mention.detail.role {
            Role::Member => format!("{holder} has no {name}."),
            Role::Module => format!("There is no module {name} in {holder}."),
            Role::Field => format!("{holder} has no field {name}."),
            Role::Keyword => format!("{holder} has no parameter {name}."),
            Role::Arguments(given) => format!("{holder} takes {}, and is given {given}.", count(real, "argument")),
            Role::Results(taken) => format!("{holder} has {}, and the sample takes {taken}.", count(real, "result")),
        };
        let guess = mismatch.nearest.as_deref().map(|name| Guess::for_name(&mention.name, name));
        let finding = findings.add(mention.place(), message, if truth.is_some() { AS_DECLARED } else { HELP });
        finding
            .subject(&mention.name)
            .offer(None, None, guess)
            .searched(|| Member::offers(page, &mention))
            .judged(&judgement);
        truth.into_iter().for_each(|place| _ = finding.related(place, "It is declared here"));
    }
}

pub fn past_ends(page: Page, findings: &mut Findings) {
    for Candidate { mention, mismatch, truth, judgement, .. } in reported::<Located>(page) {
        let Some((lines, end)) = mismatch.clues.zip(truth).filter(|_| mention.detail.tie == Tie::Line) else {
            continue;
        };
        let (path, line) = (&mention.detail.path, &mention.name);
        let message = format!("{} has {}, and no line {line}.", code(path), count(lines, "line"));
        findings
            .add(mention.place(), message, "Name the function in place of its line.")
            .subject(&format!("{path}:{line}"))
            .related(end, "It ends here")
            .judged(&judgement);
    }
}

pub fn in_files(page: Page, findings: &mut Findings) {
    let named = reported::<Located>(page).filter(|one| one.mention.detail.tie != Tie::Line);
    for Candidate { mention, mismatch, truth, judgement, .. } in named {
        let (place, name) = (mention.place(), &*mention.name);
        let finding = match mismatch.clues.zip(truth) {
            Some((most, declared)) => {
                let message = format!("{} takes only {}.", code(name), count(most, "argument"));
                findings.add(place, message, AS_DECLARED).related(declared, "It is declared here")
            }
            None => {
                let message = format!("{} has no {}.", code(&mention.detail.path), code(name));
                let guess = mismatch.nearest.as_deref().map(|nearest| Guess::for_name(name, nearest));
                let finding = findings.add(place, message, "Correct the name, or the file.");
                finding.offer(None, None, guess).searched(|| Located::offers(page, &mention))
            }
        };
        finding.subject(name).judged(&judgement);
    }
}
