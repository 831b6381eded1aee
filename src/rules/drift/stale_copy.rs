use crate::api::Cause;
use crate::drift::copies;
use crate::rules::Replacement;
use crate::rules::prelude::*;
use crate::syntax::parsers::ARE_BUILT_IN;
use crate::text::Span;
use crate::text::markup::line_break;

pub static RULE: Rule = Rule {
    id: "AXC-F026",
    name: "stale-copy",
    severity: Severity::Warning,
    needs: Needs::Nothing,
    tier: None,
    summary: "Two instruction files, or two copies of a skill, were the same, and only one has been edited since.",
    why: "Each client reads its own copy, so some agents still get the old text.",
    limits: "It compares AGENTS.md, CLAUDE.md and GEMINI.md in one folder, and the Markdown of skills that have the \
        same folder name. It needs git's history, or a change. Copies that were both edited pass, and so does a file \
        that was rewritten, or an edit to frontmatter but for the description. The fix is unsafe, since the difference may be meant.",
    sources: &[],
    example: Example {
        before: &[("CLAUDE.md", "Use tabs.\nTest first."), ("AGENTS.md", "Use tabs.\nTest first.\nNever push.")],
        after: &[("CLAUDE.md", "Use tabs.\nTest first.\nNever push.")],
        options: r#"{"history": {"copies": [{"path": "CLAUDE.md", "of": "AGENTS.md"}]}}"#,
    },
    check: Check::Project(if ARE_BUILT_IN { check } else { |_, _| {} }),
};

/// The whole lines of each text that lie between their common start and their common end.
fn differing<'n>(old: &str, new: &'n str) -> (Span, &'n str) {
    let [old_lines, new_lines] =
        [old, new].map(|text| text.trim_start_matches('\u{feff}').split_inclusive('\n').collect::<Vec<_>>());
    let is_same = |(old, new): &(&&str, &&str)| old.replace('\r', "") == new.replace('\r', "");
    let head = old_lines.iter().zip(&new_lines).take_while(is_same).count();
    let tail = old_lines[head..].iter().rev().zip(new_lines[head..].iter().rev()).take_while(is_same).count();
    let middle = |text: &str, lines: &[&str]| {
        let start_of = |at: usize| lines.get(at).map_or(text.len(), |line| Span::of(line, text).start());
        Span::new(start_of(head), start_of(lines.len() - tail))
    };
    (middle(old, &old_lines), middle(new, &new_lines).slice(new))
}

fn first_line(text: &str, from: usize) -> Span {
    let line =
        text[from..].lines().find(|line| !line.trim().is_empty()).or(text[..from].trim_end().lines().next_back());
    line.map_or(Span::EMPTY, |line| Span::of(line, text))
}

fn check(project: &Project, findings: &mut Findings) {
    if project.changes().is_none() && project.options.history.as_ref().is_none_or(|history| history.copies.is_empty()) {
        return;
    }
    let mut pairs = copies::candidates(project);
    pairs.retain(|(copy, edited)| copies::is_left_behind(project, copy, edited));
    pairs.dedup_by_key(|(copy, _)| copy.id);
    for (copy, edited) in pairs {
        let (span, edit) = differing(copy.text, edited.text);
        let message = format!("This file was the same as {}, which has been edited since.", code(edited.path));
        let help = "Carry the edit over, as `--unsafe-fixes` does, or keep one file and link or import it.";
        let finding = findings.add(copy.at(first_line(copy.text, span.start())), message, help);
        finding
            .subject(edited.path)
            .related(edited.at(first_line(edited.text, Span::of(edit, edited.text).start())), "The edit.");
        let text = edit.replace("\r\n", "\n").replace('\n', line_break(copy.text));
        finding.fixes.push(Replacement { place: copy.at(span), text, is_safe: false, also: Vec::new() });
        let cause = || Cause {
            message: format!("{} was edited, and not its copies.", code(edited.path)),
            name: edited.path.to_owned(),
            to: None,
        };
        finding.cause = project.changes().map(|_| cause());
    }
}
