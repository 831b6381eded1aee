//! The names that interfaces, aliases, enums and namespaces declare.

use oxc_ast::ast::{Declaration, TSSignature, TSType, TSTypeName};

use super::{key, span};
use crate::syntax::source::code::{Class, Code, Kind};

pub fn of(declaration: &Declaration) -> Option<Code> {
    let at = span(declaration);
    let unknown = || Code::new(at, Kind::Other(Vec::new()));
    let named = |base: &TSTypeName| match base {
        TSTypeName::IdentifierReference(name) => Code::new(span(&**name), Kind::Name(name.name.to_string())),
        _ => unknown(),
    };
    let (id, bases, body) = match declaration {
        Declaration::TSInterfaceDeclaration(interface) => {
            let bases = interface.extends.iter().map(|base| named(&base.type_name)).collect();
            (&interface.id, bases, members(&interface.body.body))
        }
        Declaration::TSTypeAliasDeclaration(alias) => match &alias.type_annotation {
            TSType::TSTypeLiteral(literal) => (&alias.id, Vec::new(), members(&literal.members)),
            _ => (&alias.id, vec![unknown()], Vec::new()),
        },
        Declaration::TSEnumDeclaration(listed) => {
            let all = listed.body.members.iter().map(|one| Code::bind(&one.id.static_name(), span(&one.id), None));
            (&listed.id, Vec::new(), all.collect())
        }
        Declaration::TSNamespaceDeclaration(namespace) => (&namespace.id, vec![unknown()], Vec::new()),
        _ => return None,
    };
    Some(Code::new(at, Kind::Type(Box::new(Class { name: id.name.to_string(), bases, body, ..Class::default() }))))
}

fn members(signatures: &[TSSignature]) -> Vec<Code> {
    let keys = signatures.iter().filter_map(|signature| match signature {
        TSSignature::TSPropertySignature(property) => key(&property.key),
        TSSignature::TSMethodSignature(method) => key(&method.key),
        _ => None,
    });
    keys.map(|(name, at)| Code::bind(&name, at, None)).collect()
}
