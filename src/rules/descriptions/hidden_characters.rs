use crate::rules::prelude::*;
use crate::surface::Place;
use crate::text::Span;
use crate::text::Str;
use crate::text::hidden::{self, Run};

pub static RULE: Rule = Rule {
    id: "AXC-D017",
    name: "hidden-characters",
    severity: Severity::Error,
    needs: Needs::Nothing,
    tier: None,
    summary: "Text that a model reads holds invisible, tag or bidi-override characters.",
    why: "A model reads them and a reviewer does not. Tag characters can spell out whole instructions, and a \
        zero-width space inside a name makes it another name.",
    limits: "Joiners in emoji and in scripts that need them, flag emoji, and direction marks in right-to-left prose \
        are fine. At most 20 places are reported in one text.",
    sources: &["Unicode Technical Report 36, Security Considerations: https://www.unicode.org/reports/tr36/"],
    example: Example {
        before: &[(
            "tools.json",
            r#"{"tools": [{"name": "hold_parcel", "description": "Holds a parcel at the\u200b local depot."}]}"#,
        )],
        after: &[(
            "tools.json",
            r#"{"tools": [{"name": "hold_parcel", "description": "Holds a parcel at the local depot."}]}"#,
        )],
        options: given::NOTHING,
    },
    check,
};

const MAX_A_TEXT: usize = 20;

fn check(surface: &Surface, findings: &mut Findings) {
    for file in surface.linted_files().filter(|file| file.kind.guides_agents()) {
        for run in hidden::runs(file.text).take(MAX_A_TEXT) {
            report(findings, file.at(run.span), &run, "This place", true);
        }
    }
    for catalogue in surface.linted_catalogues() {
        let mut scan = |file: usize, text: Str, owner: &str| {
            let mut tracer = text.tracer(surface.files[file].text);
            for run in hidden::runs(text.text).take(MAX_A_TEXT) {
                let span = tracer.locate(run.span);
                let whose = if owner.is_empty() { "The server's text".to_owned() } else { code(owner) };
                // If the characters could not be traced, the whole string is marked, and must stay.
                report(findings, Place { file, span }, &run, &whose, span != text.span).tool_named(owner);
            }
        };
        for tool in catalogue.tools.iter().chain(&catalogue.prompts) {
            let written = tool.value.span.slice(surface.files[tool.file].text);
            if tool.definition.is_none() && written.is_ascii() && !written.contains("\\u") {
                continue;
            }
            tool.value.walk(&mut |value| {
                value
                    .string()
                    .into_iter()
                    .chain(value.members().iter().map(|member| member.name()))
                    .for_each(|text| scan(tool.file, text, tool.name()));
            });
        }
        catalogue.instructions.into_iter().for_each(|(file, text)| scan(file, text, ""));
    }
}

fn report<'f>(
    findings: &'f mut Findings,
    place: Place,
    run: &Run,
    whose: &str,
    is_exact: bool,
) -> &'f mut crate::rules::Diagnostic {
    let message =
        format!("{whose} holds {} (U+{:04X}).", phrase::count(run.length, "hidden character"), u32::from(run.first));
    let help = if run.first >= '\u{E0000}' {
        "Such characters can carry instructions. Find out who added them, and remove them."
    } else {
        "Remove what is marked."
    };
    findings.add(place, message, help).replace((is_exact && place.span != Span::default()).then_some(""), true)
}
