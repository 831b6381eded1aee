//! A class for each tool, with its name and description as fields, or as what two methods return.

use crate::syntax::source::code::{Class, Code, Kind};
use crate::syntax::source::recognise::{Parts, Reader, Site, is_tool_name, mentions_tools};
use crate::text::names;

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &mut Site<'_, 'c>) {
    let Some(class) = site.class() else { return };
    if !(mentions_tools(&class.name) || class.bases.iter().any(|base| mentions_tools(base.last_name()))) {
        return;
    }
    let at = site.at.entered();
    let find = |keys: &[&str]| keys.iter().find_map(|key| member(class, key)).map(|code| at.with(code));
    let (Some(name), description) = (find(&["toolname", "name"]), find(&["description", "tooldescription"])) else {
        return;
    };
    let is_named = match reader.evaluator.value(&name).as_str() {
        Some(written) => is_tool_name(written) || (!written.is_empty() && member(class, "inputschema").is_some()),
        None => name.symbol().is_some_and(|symbol| symbol.is_constant()),
    };
    let is_one_tool = class.name.ends_with("Tool") || !class.bases.is_empty();
    if is_named && (description.is_some() || (is_one_tool && member(class, "toolname").is_some())) {
        let schema = find(&["inputschema", "parameters", "schema", "args", "argsshape", "argsschema", "input"]);
        let parts = Parts { name: Some(name), description, schema, is_guess: true, is_open: true, ..Parts::default() };
        reader.define(site.span(), parts, site.around);
    }
}

/// The value of a field, or the result of a getter, whose name is `key` but for case and separators.
fn member<'c>(class: &'c Class, key: &str) -> Option<&'c Code> {
    let named = |body: &'c [Code], key: &str| {
        body.iter().find_map(|code| {
            let Kind::Bind(member) = &code.kind else { return None };
            let name = names::fold(member.name.trim_start_matches("this."));
            member.value.as_ref().filter(|_| name.strip_prefix("get").unwrap_or(&name) == key)
        })
    };
    let in_constructor = || match &named(&class.body, "constructor").or_else(|| named(&class.body, "init"))?.kind {
        Kind::Function(constructor) => named(&constructor.body, key),
        _ => None,
    };
    let value = named(&class.body, key).or_else(in_constructor)?;
    if let Kind::Function(getter) = &value.kind { getter.only_result() } else { Some(value) }
}
