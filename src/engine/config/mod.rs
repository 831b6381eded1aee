//! Reads ax-check.config.json, and other data that people keep by hand, with errors that name the place.

use super::selection::{resolve, validate_threshold};
use crate::api::Config;
use crate::surface::clients;
use crate::surface::file::File;
use crate::syntax::plain::Plain;
use crate::syntax::{SyntaxError, Value, json};
use crate::text::lines::LineIndex;
use crate::text::sanitize::sanitize;
use crate::text::{Str, names, phrase};

const VERSION: &str = "1";
const KEYS: &[&str] = &[
    "$schema", "version", "only", "disable", "severity", "minConfidence", "duplicateThreshold", "knownTools",
    "servers", "clients", "ignore", "overrides", "failOn", "baseline",
];
const OVERRIDE_KEYS: &[&str] = &["files", "disable", "severity"];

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
    let listed = ["only", "disable"].into_iter().flat_map(|key| settings.items_of(key)).filter_map(Value::string);
    check_each(listed.chain(settings.members_of("severity").iter().map(|member| member.name())), |rule| {
        resolve(rule).map(drop)
    })
}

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
        check_each(root.items_of("clients").iter().filter_map(Value::string), clients::validate)?;
        let at_key = |cause: String| {
            let key = cause.split([':', '.', '[']).next().unwrap_or_default();
            SyntaxError::new(root.get(key).unwrap_or(root).head(), cause)
        };
        let plain = serde_json::to_string(&Plain::verbatim(root)).unwrap_or_default();
        let config: Config = crate::from_json("", &plain).map_err(at_key)?;
        validate_threshold(config.duplicate_threshold)
            .map_err(|cause| at_key(format!("duplicateThreshold: {cause}")))?;
        Ok(config)
    })
}
