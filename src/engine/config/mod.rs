//! Reads ax-check.config.json, and other data that people keep by hand, with errors that name the place.

mod merge;

pub use merge::merge;

use super::selection::{resolve, validate_house, validate_threshold};
use crate::api::Config;
use crate::rules::Rule;
use crate::surface::clients;
use crate::surface::file::File;
use crate::syntax::plain::Plain;
use crate::syntax::{SyntaxError, Value, json};
use crate::text::lines::LineIndex;
use crate::text::sanitize::sanitize;
use crate::text::{Str, names, phrase};

const VERSION: &str = "1";
const KEYS: &[&str] = &[
    "$schema", "version", "extends", "only", "disable", "severity", "minConfidence", "duplicateThreshold",
    "knownTools", "servers", "clients", "ignore", "overrides", "houseRules", "failOn", "baseline",
];
const OVERRIDE_KEYS: &[&str] = &["files", "disable", "severity"];
const HOUSE_KEYS: &[&str] = &["id", "files", "tools", "require", "forbid", "message", "level"];

/// Lends a file's JSON to `read`. An error from either becomes "path:line:column: cause".
pub fn with_data<T>(file: &File, read: impl FnOnce(&Value) -> Result<T, SyntaxError>) -> Result<T, String> {
    let text = file.text().map_err(|cause| format!("{}: {cause}", file.path))?;
    json::parse(text).and_then(|root| read(&root)).map_err(|error| {
        let at = LineIndex::new(text).position(error.span.start());
        sanitize(&format!("{}:{}:{}: {}", file.path, at.line, at.column, error.cause))
    })
}

fn check_each<'v>(
    names: impl Iterator<Item = Str<'v>>,
    check: impl Fn(&[String]) -> Result<(), String>,
) -> Result<(), SyntaxError> {
    names
        .into_iter()
        .try_for_each(|name| check(&[name.text.to_owned()]).map_err(|cause| SyntaxError::new(name.span, cause)))
}

fn check_settings(settings: &Value, keys: &[&str]) -> Result<(), SyntaxError> {
    if !settings.is_object() {
        return Err(SyntaxError::new(settings.head(), format!("expected an object, found {}", settings.type_name())));
    }
    if let Some(unknown) = settings.members().iter().find(|member| !keys.contains(&&*member.key)) {
        let suggestion = phrase::did_you_mean(names::closest(&unknown.key, keys.iter().copied()));
        let cause = format!(
            "there is no setting {}.{suggestion} The settings are {}.",
            phrase::code(&unknown.key),
            phrase::join(keys, "and")
        );
        return Err(SyntaxError::new(unknown.key_span, cause));
    }
    Ok(())
}

/// Apart from the rest, since a file may name the house rules of another.
fn check_rule_names(root: &Value, known: &[Rule]) -> Result<(), SyntaxError> {
    std::iter::once(root).chain(root.items_of("overrides")).try_for_each(|settings| {
        let listed = ["only", "disable"].into_iter().flat_map(|key| settings.items_of(key)).filter_map(Value::string);
        let graded = settings.members_of("severity").iter().map(|member| member.name());
        check_each(listed.chain(graded), |rule| resolve(rule, known).map(drop))
    })
}

fn json_of(value: &Value) -> String {
    serde_json::to_string(&Plain::verbatim(value)).unwrap_or_default()
}

/// One file, as it stands.
pub fn parse(file: &File) -> Result<Config, String> {
    with_data(file, |root| {
        if let Some(version) = root.get("version").filter(|version| version.scalar() != Some(VERSION)) {
            return Err(SyntaxError::new(
                version.head(),
                format!("this release reads version {VERSION} of the config"),
            ));
        }
        check_settings(root, KEYS)?;
        for settings in root.items_of("overrides") {
            check_settings(settings, OVERRIDE_KEYS)?;
            settings.get("files").ok_or_else(|| SyntaxError::new(settings.head(), "an override needs `files`"))?;
        }
        root.members_of("servers").iter().try_for_each(|server| check_settings(&server.value, &["role", "paths"]))?;
        for (index, own) in root.items_of("houseRules").iter().enumerate() {
            check_settings(own, HOUSE_KEYS)?;
            let read = crate::from_json::<crate::api::HouseRule>(&format!("houseRules[{index}]"), &json_of(own));
            read.map_err(|cause| SyntaxError::new(own.head(), cause))?;
        }
        check_each(root.items_of("clients").iter().filter_map(Value::string), clients::validate)?;
        let at_key = |cause: String| {
            let key = cause.split([':', '.', '[']).next().unwrap_or_default();
            SyntaxError::new(root.get(key).unwrap_or(root).head(), cause)
        };
        let config: Config = crate::from_json("", &json_of(root)).map_err(at_key)?;
        validate_house(&config.house_rules).map_err(|(index, (key, cause))| {
            let own = &root.items_of("houseRules")[index];
            SyntaxError::new(
                key.and_then(|key| own.get(key)).unwrap_or(own).head(),
                format!("houseRules[{index}]: {cause}"),
            )
        })?;
        validate_threshold(config.duplicate_threshold)
            .map_err(|cause| at_key(format!("duplicateThreshold: {cause}")))?;
        Ok(config)
    })
}
