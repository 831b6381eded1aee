//! Lays config files over each other, and keeps where each setting came from.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{KEYS, check_rule_names, parse, with_data};
use crate::api::{HouseRule, MergedConfig, Setting};
use crate::engine::selection::{is_family, selects};
use crate::rules::{self, Rule};
use crate::surface::file::File;
use crate::syntax::plain::Plain;
use crate::syntax::{Member, Value};
use crate::text::order::sort_by_key;

#[derive(PartialEq)]
enum Way {
    Replaces,
    Adds,
    /// An object, of which each member replaces its namesake.
    ByName,
    /// It is about the file itself.
    Stays,
}

fn way_of(key: &str) -> Way {
    match key {
        "$schema" | "version" | "extends" => Way::Stays,
        "disable" | "knownTools" | "clients" | "ignore" | "overrides" | "houseRules" => Way::Adds,
        "severity" | "servers" => Way::ByName,
        _ => Way::Replaces,
    }
}

fn setting(key: &str, name: Option<&str>, value: &impl Serialize, from: Option<&str>) -> Setting {
    let value = to_raw_value(value).unwrap_or_default();
    Setting { key: key.to_owned(), name: name.map(str::to_owned), value, from: from.map(str::to_owned) }
}

fn text_of(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_default()
}

struct Layers<'a> {
    known: &'a [Rule<'a>],
    settings: Vec<Setting>,
}

impl Layers<'_> {
    fn lay(&mut self, root: &Value, path: &str) {
        // All of this comes first, so that no entry of a file undoes another of the same file.
        root.members().iter().for_each(|member| self.make_room(member));
        for Member { key, value, .. } in root.members() {
            let one = |name, value| setting(key, name, &Plain::verbatim(value), Some(path));
            match way_of(key) {
                Way::Replaces => self.settings.push(one(None, value)),
                Way::Adds => self.settings.extend(value.items().iter().map(|item| one(item.str_of("id"), item))),
                Way::ByName => self.settings.extend(value.members().iter().map(|own| one(Some(&own.key), &own.value))),
                Way::Stays => {}
            }
        }
    }

    /// Drops what the member overrules.
    fn make_room(&mut self, Member { key, value, .. }: &Member) {
        let known = self.known;
        let is_overruled = |earlier: &Setting| {
            let name = earlier.name.as_deref().unwrap_or_default();
            match &**key {
                "clients" => value.items().iter().filter_map(Value::as_str).any(|client| !client.starts_with('+')),
                "houseRules" => {
                    value.items().iter().filter_map(|own| own.str_of("id")).any(|id| id.eq_ignore_ascii_case(name))
                }
                "servers" => value.has(name),
                "severity" => value
                    .members()
                    .iter()
                    .any(|later| known.iter().filter(|rule| selects(name, rule)).all(|rule| selects(&later.key, rule))),
                _ => way_of(key) == Way::Replaces,
            }
        };
        self.settings.retain(|earlier| earlier.key != *key || !is_overruled(earlier));
        if key == "severity" {
            value.members().iter().filter(|one| !is_family(&one.key)).for_each(|one| self.switch_on(&one.key));
        }
    }

    /// The rest of a family that is switched off stays so.
    fn switch_on(&mut self, selector: &str) {
        let Some(rule) = self.known.iter().find(|rule| selects(selector, rule)) else { return };
        let is_switch = |one: &mut Setting| one.key == "disable" && selects(&text_of(&one.value), rule);
        for Setting { key, value, from, .. } in self.settings.extract_if(.., is_switch).collect::<Vec<_>>() {
            let others = self.known.iter().filter(|other| other.id != rule.id && selects(&text_of(&value), other));
            self.settings.extend(others.map(|other| setting(&key, None, &other.id, from.as_deref())));
        }
    }

    /// As one file would have it. The settings must be in the order of their keys.
    fn json(&self) -> String {
        let member = |name: &str, value: &str| format!("{}:{value}", to_raw_value(name).unwrap_or_default());
        let of_key = |all: &[Setting]| {
            let joined = |text: &dyn Fn(&Setting) -> String| all.iter().map(text).collect::<Vec<_>>().join(",");
            let value = match way_of(&all[0].key) {
                Way::Adds => format!("[{}]", joined(&|one| one.value.to_string())),
                Way::ByName => {
                    format!("{{{}}}", joined(&|one| member(one.name.as_deref().unwrap_or_default(), one.value.get())))
                }
                _ => all[0].value.to_string(),
            };
            member(&all[0].key, &value)
        };
        format!("{{{}}}", self.settings.chunk_by(|a, b| a.key == b.key).map(of_key).collect::<Vec<_>>().join(","))
    }

    fn sort(&mut self) {
        sort_by_key(&mut self.settings, |one| KEYS.iter().position(|key| *key == one.key));
    }
}

fn defaults() -> [Setting; 3] {
    [
        setting("minConfidence", None, &"high", None),
        setting("duplicateThreshold", None, &crate::surface::overlap::DEFAULT_THRESHOLD, None),
        setting("failOn", None, &"error", None),
    ]
}

/// Each file wins over those before it.
pub fn merge(files: &[File]) -> Result<MergedConfig, String> {
    let mut house: Vec<HouseRule> = Vec::new();
    for file in files {
        house.extend(parse(file)?.house_rules);
    }
    let mut layers = Layers { known: &rules::known(&house), settings: Vec::new() };
    for file in files {
        with_data(file, |root| check_rule_names(root, layers.known).map(|()| layers.lay(root, file.path())))?;
    }
    layers.sort();
    let config = crate::from_json("", &layers.json())?;
    let unset: Vec<_> =
        defaults().into_iter().filter(|own| layers.settings.iter().all(|set| set.key != own.key)).collect();
    layers.settings.extend(unset);
    layers.sort();
    Ok(MergedConfig { config, settings: layers.settings })
}
