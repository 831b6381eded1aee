//! Every example of the reference is a test.

use ax_check::File;
use ax_check::api::{ExampleFile, Finding, Options, RuleInfo};

fn findings(files: &[ExampleFile], options: &str, rule: &str) -> Vec<Finding> {
    let files: Vec<File> = files.iter().map(|file| File::from_text(&file.path, &file.content)).collect();
    let options = Options { only: vec![rule.to_owned()], ..serde_json::from_str(options).unwrap() };
    let report = ax_check::lint_surface(&files, &options).unwrap();
    assert!(report.skipped.is_empty(), "{rule}: {:?}", report.skipped);
    report.findings
}

#[test]
fn each_rule_fires_once_before_and_not_after() {
    for RuleInfo { id, example, .. } in ax_check::rules(&[]) {
        let before = findings(&example.before, example.options.get(), &id);
        let after = findings(&example.after, example.options.get(), &id);
        assert_eq!((&id, before.len(), after.len()), (&id, 1, 0));
    }
}

#[test]
fn the_file_that_is_shown_has_the_finding() {
    let elsewhere = ax_check::rules(&[]).into_iter().filter(|RuleInfo { id, example, .. }| {
        let path = &findings(&example.before, example.options.get(), id)[0].path;
        *path != example.before[0].path && path != "."
    });
    assert_eq!(elsewhere.map(|rule| rule.id).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn ids_and_names_are_distinct_and_fit_sarif() {
    let rules = ax_check::rules(&[]);
    for (index, rule) in rules.iter().enumerate() {
        assert!(rules[..index].iter().all(|other| other.id != rule.id && other.name != rule.name), "{}", rule.id);
        assert!([&rule.summary, &rule.why].iter().all(|text| (1..=1024).contains(&text.len())), "{}", rule.id);
    }
}
