//! The rule reference, made from the rule files.

use std::fmt::Write;

use serde_json::value::RawValue;

use super::{severity_word, summary::tier_word};
use crate::api::{ExampleFile, HouseRule, RuleExample, RuleInfo, Tier};
use crate::rules::{Needs, Rule, Tiering};
use crate::syntax::parsers;
use crate::text::paths;

fn tier(rule: &Rule) -> Option<Tier> {
    rule.tier.map(|(Tiering::From(tier) | Tiering::Pinned(tier))| tier)
}

pub fn rules(house: &[HouseRule]) -> Vec<RuleInfo> {
    crate::rules::known(house).iter().map(info).collect()
}

pub fn info(rule: &Rule) -> RuleInfo {
    let example = &rule.example;
    let file =
        |(path, content): &(&str, &str)| ExampleFile { path: (*path).to_owned(), content: format!("{content}\n") };
    let unchanged = example.before.iter().filter(|(path, _)| example.after.iter().all(|(changed, _)| changed != path));
    RuleInfo {
        id: rule.id.to_owned(),
        name: rule.name.to_owned(),
        family: rule.family().to_owned(),
        severity: rule.severity,
        tier: tier(rule),
        summary: rule.summary.to_owned(),
        why: rule.why.to_owned(),
        limits: rule.limits.to_owned(),
        sources: rule.sources.iter().map(|source| (*source).to_owned()).collect(),
        example: RuleExample {
            before: example.before.iter().map(file).collect(),
            after: example.after.iter().chain(unchanged).map(file).collect(),
            options: RawValue::from_string(example.options.to_owned()).unwrap_or_default(),
        },
    }
}

fn needs(rule: &Rule) -> &'static str {
    match rule.needs {
        Needs::Nothing => "",
        Needs::Tools => " Needs tool definitions.",
        Needs::Served => " Needs a served catalogue or a snapshot.",
        Needs::Snapshot => " Needs a server and its snapshot.",
        Needs::Tree => " Needs the project's paths.",
        Needs::Code => " Needs the project's code, and for most findings its git history.",
        Needs::Packages => " Needs `--online`.",
        Needs::Source => " Needs source code.",
    }
}

fn files(files: &[(&str, &str)], markdown: bool) -> String {
    let show = |(path, content): &(&str, &str)| {
        // The examples of hidden characters would otherwise show nothing.
        let content = content.lines().map(crate::text::sanitize::escape).collect::<Vec<_>>().join("\n");
        if markdown {
            format!("`{path}`\n\n````{}\n{content}\n````", paths::extension(path))
        } else {
            format!("{path}:\n\n    {}", content.replace('\n', "\n    "))
        }
    };
    files.iter().map(show).collect::<Vec<_>>().join("\n\n")
}

pub fn page(rule: &Rule, markdown: bool) -> String {
    let rises =
        if let Some(Tiering::From(_)) = rule.tier { ", and one higher in code that executes tools" } else { "" };
    let tier = tier(rule).map_or_else(String::new, |tier| format!(" Tier: {}{rises}.", tier_word(tier)));
    let title = if markdown { "# " } else { "" };
    let name = if rule.name == rule.id { "house-rule" } else { rule.name };
    let mut page =
        format!("{title}{} {name}\n\nLevel: {}.{tier}{}\n", rule.id, severity_word(rule.severity), needs(rule));
    let definition =
        rule.house().filter(|_| parsers::ARE_BUILT_IN).and_then(|own| serde_json::to_string_pretty(own).ok());
    let definition = definition.map(|json| files(&[("houseRules", &json)], markdown));
    let sources = rule.sources.iter().map(|source| format!("- {source}")).collect::<Vec<_>>().join("\n");
    let sections = [
        ("What it checks", &*crate::text::sanitize::escape(rule.summary)),
        ("Why", rule.why),
        ("Definition", &definition.unwrap_or_default()),
        ("Before", &files(rule.example.before, markdown)),
        ("After", &files(rule.example.after, markdown)),
        ("Known limits", rule.limits),
        ("Sources", &sources),
    ];
    for (heading, body) in sections.into_iter().filter(|(_, body)| !body.is_empty()) {
        let _ = if markdown {
            write!(page, "\n## {heading}\n\n{body}\n")
        } else {
            write!(page, "\n{}\n\n{body}\n", heading.to_ascii_uppercase())
        };
    }
    page
}
