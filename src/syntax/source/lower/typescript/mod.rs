//! From oxc's tree to ours.

mod types;

use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Expression, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};

use super::{Collector, Lowering};
use crate::syntax::SyntaxError;
use crate::syntax::source::code::{Class, Code, Field, Function, Kind, Variable};
use crate::text::Span;

pub fn lower(path: &str, text: &str) -> Result<Code, SyntaxError> {
    let allocator = Allocator::default();
    let source_type = SourceType::from_path(path).unwrap_or_else(|_| SourceType::ts());
    let source_type = if source_type.is_javascript() { source_type.with_jsx(true) } else { source_type };
    let options =
        ParseOptions { allow_return_outside_function: true, preserve_parens: false, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, text, source_type).with_options(options).parse();
    // From lesser errors the parser recovers with a whole tree.
    if let Some(error) = parsed.diagnostics.first().filter(|_| parsed.panicked) {
        let label = error
            .labels
            .first()
            .map(|label| Span::new(label.offset() as usize, (label.offset() + label.len()) as usize));
        return Err(SyntaxError::new(label.unwrap_or_default(), error.message.to_string()));
    }
    let mut lowerer = Lowerer::default();
    lowerer.visit_program(&parsed.program);
    lowerer.finish(Span::new(0, text.len()))
}

fn span(node: &impl GetSpan) -> Span {
    Span::new(node.span().start as usize, node.span().end as usize)
}

fn unquoted(node: &impl GetSpan) -> Span {
    Span::new(span(node).start() + 1, span(node).end() - 1)
}

fn key(key: &ast::PropertyKey) -> Option<(String, Span)> {
    let place = if matches!(key, ast::PropertyKey::StringLiteral(_)) { unquoted(key) } else { span(key) };
    Some((key.static_name()?.into_owned(), place))
}

fn patterns<'p, 'a>(list: &'p ast::FormalParameters<'a>) -> impl Iterator<Item = &'p ast::BindingPattern<'a>> + Clone {
    list.items.iter().map(|parameter| &parameter.pattern)
}

/// The names that a pattern such as `{ limit = 20 }` gives a default.
fn defaults<'p, 'a>(pattern: &'p ast::BindingPattern<'a>) -> Vec<(&'p ast::BindingIdentifier<'a>, &'p Expression<'a>)> {
    let ast::BindingPattern::ObjectPattern(object) = pattern else { return Vec::new() };
    let default = |property: &'p ast::BindingProperty<'a>| match &property.value {
        ast::BindingPattern::AssignmentPattern(given) => Some((given.left.get_binding_identifier()?, &given.right)),
        _ => None,
    };
    object.properties.iter().filter_map(default).collect()
}

/// What a name stands for in `const { PORT: port } = process.env`.
fn variable_of(declarator: &ast::VariableDeclarator, name: &ast::BindingIdentifier) -> Option<Code> {
    let (ast::BindingPattern::ObjectPattern(object), Some(whole)) = (&declarator.id, &declarator.init) else {
        return None;
    };
    let is_environment = whole.is_specific_id("env")
        || whole.as_member_expression().is_some_and(|member| member.static_property_name() == Some("env"));
    let own = object.properties.iter().find(|property| is_environment && span(&property.value).contains(span(name)))?;
    let environment = Code::new(span(whole), Kind::Name("env".to_owned()));
    Some(Code::new(span(own), Kind::Member(Box::new(environment), key(&own.key)?.0)))
}

fn most_arguments(list: &ast::FormalParameters) -> Option<usize> {
    list.rest.is_none().then_some(list.items.len())
}

#[derive(Default)]
struct Lowerer(Collector);

impl Lowering for Lowerer {
    fn collector(&mut self) -> &mut Collector {
        &mut self.0
    }
}

impl Lowerer {
    fn expression(&mut self, expression: &Expression) -> Code {
        self.one(span(expression), |this| this.visit_expression(expression))
    }

    fn found_inside(&mut self, at: Span, inner: &Expression) {
        let code = self.one(at, |this| this.visit_expression(inner));
        self.0.found.push(code);
    }

    fn call(&mut self, at: Span, callee: &Expression, arguments: &[ast::Argument]) -> Kind {
        let arguments = arguments.iter().map(|argument| self.one(at, |this| this.visit_argument(argument))).collect();
        Kind::Call(Box::new(self.expression(callee)), arguments)
    }

    fn template(&mut self, template: &ast::TemplateLiteral) -> Kind {
        let mut parts = Vec::new();
        for (index, quasi) in template.quasis.iter().enumerate() {
            parts.push(Code::new(
                span(quasi),
                Kind::Text(quasi.value.cooked.as_deref().unwrap_or(&quasi.value.raw).to_owned()),
            ));
            parts.extend(template.expressions.get(index).map(|inserted| self.expression(inserted)));
        }
        Kind::Join(parts)
    }

    /// A long chain leans left, so it is walked in a loop.
    fn sum(&mut self, mut left: &Expression) -> Kind {
        let mut parts = Vec::new();
        while let Expression::BinaryExpression(binary) = left
            && binary.operator == ast::BinaryOperator::Addition
        {
            parts.push(self.expression(&binary.right));
            left = &binary.left;
        }
        parts.push(self.expression(left));
        parts.reverse();
        Kind::Join(parts)
    }

    fn object(&mut self, object: &ast::ObjectExpression) -> Kind {
        let field = |property: &ast::ObjectPropertyKind| match property {
            ast::ObjectPropertyKind::ObjectProperty(property) => {
                let plain = key(&property.key).map(|(name, at)| Code::text(at, &name));
                let key = plain.or_else(|| Some(self.expression(property.key.as_expression()?)));
                Field { key, value: self.expression(&property.value) }
            }
            ast::ObjectPropertyKind::SpreadProperty(spread) => {
                Field { key: None, value: self.one(span(&**spread), |this| this.visit_spread_element(spread)) }
            }
        };
        Kind::Object(object.properties.iter().map(field).collect())
    }

    fn function<'p, 'a: 'p>(
        &mut self,
        at: Span,
        parameters: impl Iterator<Item = &'p ast::BindingPattern<'a>> + Clone,
        visit_body: impl FnOnce(&mut Self),
    ) -> Function {
        let mut function = Function { body: self.inside(at, visit_body), ..Function::default() };
        let names = parameters.clone().flat_map(ast::BindingPattern::get_binding_identifiers);
        function.parameters = names.map(|name| Variable::new(&name.name, span(name))).collect();
        for (name, default) in parameters.clone().flat_map(defaults) {
            let parameter = function.parameters.iter_mut().find(|parameter| parameter.span == span(name));
            parameter.into_iter().for_each(|parameter| parameter.value = Some(self.expression(default)));
        }
        let keys = |pattern: Option<&ast::BindingPattern>| match pattern {
            Some(ast::BindingPattern::ObjectPattern(object)) => {
                object.properties.iter().filter_map(|one| key(&one.key)).collect()
            }
            _ => Vec::new(),
        };
        function.picked = keys(parameters.clone().next());
        if let Some(ast::BindingPattern::ArrayPattern(pair)) = parameters.clone().next() {
            function.picked_from_second = keys(pair.elements.get(1).and_then(Option::as_ref));
        }
        function
    }

    fn for_of(&mut self, repeat: &ast::ForOfStatement) -> Kind {
        let declared = match &repeat.left {
            ast::ForStatementLeft::VariableDeclaration(declaration) => &declaration.declarations[..],
            _ => &[],
        };
        let patterns = declared.iter().map(|declarator| &declarator.id);
        let each = self.function(span(repeat), patterns, |this| this.visit_statement(&repeat.body));
        Kind::Loop(Box::new(self.expression(&repeat.right)), Box::new(each))
    }

    fn plain_function(&mut self, function: &ast::Function) -> Kind {
        let visit_body = |this: &mut Self| function.body.iter().for_each(|body| this.visit_function_body(body));
        let lowered = self.function(span(function), patterns(&function.params), visit_body);
        Kind::Function(Box::new(Function { most_arguments: most_arguments(&function.params), ..lowered }))
    }

    fn arrow(&mut self, arrow: &ast::ArrowFunctionExpression) -> Kind {
        let visit_body = |this: &mut Self| match arrow.get_expression() {
            Some(result) => {
                let result = this.expression(result);
                this.push(span(arrow), Kind::Return(Box::new(result)));
            }
            None => this.visit_arrow_function_body(&arrow.body),
        };
        let lowered = self.function(span(arrow), patterns(&arrow.params), visit_body);
        Kind::Function(Box::new(Function { most_arguments: most_arguments(&arrow.params), ..lowered }))
    }

    fn pass_on(&mut self, name: &str, at: Span, source: &ast::StringLiteral, member: Option<String>) {
        self.0.found.push(Code::bind(name, at, Some(Code::new(at, Kind::Import(source.value.to_string(), member)))));
    }

    fn assignment(&mut self, assignment: &ast::AssignmentExpression) {
        let value = self.expression(&assignment.right);
        let name = match &assignment.left {
            ast::AssignmentTarget::AssignmentTargetIdentifier(name) => name.name.to_string(),
            // Compiled modules keep their constants in `exports`.
            ast::AssignmentTarget::StaticMemberExpression(member) if member.object.is_specific_id("exports") => {
                format!("exports.{}", member.property.name)
            }
            ast::AssignmentTarget::StaticMemberExpression(member)
                if matches!(member.object, Expression::ThisExpression(_)) =>
            {
                format!("this.{}", member.property.name)
            }
            _ => return self.0.found.push(value),
        };
        let mut last = &assignment.right;
        while let Expression::AssignmentExpression(next) = last {
            last = &next.right;
        }
        if !last.is_void_0() {
            let value =
                if assignment.operator.is_assign() { value } else { Code::new(value.span, Kind::Other(vec![value])) };
            self.0.found.push(Code::bind(&name, span(&assignment.left), Some(value)));
        }
    }
}

impl<'a> Visit<'a> for Lowerer {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let expression = expression.get_inner_expression();
        let at = span(expression);
        let kind = match expression {
            Expression::StringLiteral(text) => {
                return self.push(unquoted(expression), Kind::Text(text.value.to_string()));
            }
            Expression::TemplateLiteral(template) => {
                let kind = self.template(template);
                return self.push(unquoted(expression), kind);
            }
            Expression::TaggedTemplateExpression(tagged) if tagged.tag.is_specific_id("dedent") => {
                self.template(&tagged.quasi)
            }
            Expression::NumericLiteral(number) => Kind::Number(number.value.to_string()),
            Expression::BooleanLiteral(boolean) => Kind::Bool(boolean.value),
            Expression::NullLiteral(_) => Kind::Null,
            Expression::Identifier(name) => Kind::Name(name.name.to_string()),
            Expression::ThisExpression(_) => Kind::Name("this".to_owned()),
            Expression::StaticMemberExpression(member) => {
                Kind::Member(Box::new(self.expression(&member.object)), member.property.name.to_string())
            }
            Expression::CallExpression(call) => self.call(at, &call.callee, &call.arguments),
            Expression::NewExpression(call) => self.call(at, &call.callee, &call.arguments),
            Expression::ArrayExpression(array) => {
                Kind::Array(self.inside(at, |this| this.visit_array_expression_elements(&array.elements)))
            }
            Expression::ObjectExpression(object) => self.object(object),
            Expression::BinaryExpression(binary) if binary.operator == ast::BinaryOperator::Addition => {
                self.sum(expression)
            }
            Expression::BinaryExpression(binary) if binary.operator == ast::BinaryOperator::Multiplication => {
                Code::product(at, vec![self.expression(&binary.left), self.expression(&binary.right)])
            }
            Expression::UnaryExpression(unary)
                if unary.operator == ast::UnaryOperator::UnaryNegation
                    && let Expression::NumericLiteral(number) = &unary.argument =>
            {
                Kind::Number(format!("-{}", number.value))
            }
            Expression::FunctionExpression(function) => self.plain_function(function),
            Expression::ArrowFunctionExpression(arrow) => self.arrow(arrow),
            Expression::AwaitExpression(awaited) => return self.found_inside(at, &awaited.argument),
            Expression::AssignmentExpression(assignment) => return self.assignment(assignment),
            // Compilers write `(0, module.f)(…)` for `f(…)`.
            Expression::SequenceExpression(sequence)
                if sequence.expressions.len() == 2 && sequence.expressions[0].is_number_0() =>
            {
                self.expression(&sequence.expressions[1]).kind
            }
            Expression::ChainExpression(chain) => match &chain.expression {
                ast::ChainElement::CallExpression(call) => self.call(at, &call.callee, &call.arguments),
                _ => Kind::Other(self.inside(at, |this| walk::walk_expression(this, expression))),
            },
            Expression::ConditionalExpression(_) | Expression::LogicalExpression(_) => {
                Kind::Branch(self.inside(at, |this| walk::walk_expression(this, expression)))
            }
            _ => Kind::Other(self.inside(at, |this| walk::walk_expression(this, expression))),
        };
        self.push(at, kind);
    }

    fn visit_spread_element(&mut self, spread: &ast::SpreadElement<'a>) {
        let inner = self.expression(&spread.argument);
        self.push(span(spread), Kind::Spread(Box::new(inner)));
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        let at = span(statement);
        if let Statement::ReturnStatement(statement) = statement {
            let result =
                statement.argument.as_ref().map_or(Code::new(at, Kind::Null), |result| self.expression(result));
            return self.push(at, Kind::Return(Box::new(result)));
        }
        if let Statement::ForOfStatement(repeat) = statement {
            let kind = self.for_of(repeat);
            return self.push(at, kind);
        }
        let inside = self.inside(at, |this| walk::walk_statement(this, statement));
        if matches!(statement, Statement::IfStatement(_) | Statement::SwitchStatement(_))
            || statement.is_iteration_statement()
        {
            self.push(at, Kind::Branch(inside));
        } else {
            self.0.found.extend(inside);
        }
    }

    fn visit_import_declaration(&mut self, import: &ast::ImportDeclaration<'a>) {
        use ast::ImportDeclarationSpecifier::{ImportDefaultSpecifier, ImportNamespaceSpecifier, ImportSpecifier};
        for specifier in import.specifiers.iter().flatten() {
            let member = match specifier {
                ImportSpecifier(named) => Some(named.imported.name().to_string()),
                ImportDefaultSpecifier(_) => Some("default".to_owned()),
                ImportNamespaceSpecifier(_) => None,
            };
            self.pass_on(&specifier.local().name, span(specifier), &import.source, member);
        }
    }

    fn visit_export_from_declaration(&mut self, export: &ast::ExportFromDeclaration<'a>) {
        for one in &export.specifiers {
            self.pass_on(&one.exported.name(), span(one), &export.source, Some(one.local.name().to_string()));
        }
    }

    fn visit_export_all_declaration(&mut self, export: &ast::ExportAllDeclaration<'a>) {
        match &export.exported {
            Some(name) => self.pass_on(&name.name(), span(name), &export.source, None),
            None => self.pass_on("*", span(export), &export.source, Some("*".to_owned())),
        }
    }

    fn visit_export_default_declaration(&mut self, export: &ast::ExportDefaultDeclaration<'a>) {
        let at = span(export);
        let value = match &export.declaration {
            ast::ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                Code::new(at, self.plain_function(function))
            }
            other => self.one(at, |this| this.visit_export_default_declaration_kind(other)),
        };
        self.0.found.push(Code::bind("default", at, Some(value)));
    }

    fn visit_catch_clause(&mut self, clause: &ast::CatchClause<'a>) {
        let name = clause
            .param
            .as_ref()
            .and_then(|parameter| parameter.pattern.get_identifier_name())
            .map(|name| name.to_string());
        let body = self.inside(span(clause), |this| this.visit_block_statement(&clause.body));
        self.push(span(clause), Kind::Catch(name, body));
    }

    fn visit_variable_declarator(&mut self, declarator: &ast::VariableDeclarator<'a>) {
        let mut value = declarator.init.as_ref().map(|value| self.expression(value));
        for name in declarator.id.get_binding_identifiers() {
            let own = if declarator.id.is_binding_identifier() { value.take() } else { variable_of(declarator, name) };
            self.0.found.push(Code::bind(&name.name, span(name), own));
        }
        self.0.found.extend(value);
        for (name, default) in defaults(&declarator.id) {
            let choice = vec![Code::new(span(name), Kind::Name(name.name.to_string())), self.expression(default)];
            self.push(Span::new(span(name).start(), span(default).end()), Kind::Branch(choice));
        }
    }

    fn visit_declaration(&mut self, declaration: &ast::Declaration<'a>) {
        self.0.found.extend(types::of(declaration));
        let (name, kind) = match declaration {
            ast::Declaration::FunctionDeclaration(function) if let Some(name) = &function.id => {
                (name, self.plain_function(function))
            }
            ast::Declaration::ClassDeclaration(class) if let Some(name) = &class.id => {
                (name, self.one(span(declaration), |this| this.visit_class(class)).kind)
            }
            ast::Declaration::TSEnumDeclaration(listed) => {
                let members = listed.body.members.iter().filter_map(|member| {
                    let value = self.expression(member.initializer.as_ref()?);
                    Some(Field::named(&member.id.static_name(), span(&member.id), value))
                });
                (&listed.id, Kind::Object(members.collect()))
            }
            _ => return walk::walk_declaration(self, declaration),
        };
        self.0.found.push(Code::bind(&name.name, span(name), Some(Code::new(span(declaration), kind))));
    }

    fn visit_class(&mut self, class: &ast::Class<'a>) {
        let mut body = Vec::new();
        for element in &class.body.body {
            let (name, value) = match element {
                ast::ClassElement::PropertyDefinition(field) => {
                    (key(&field.key), field.value.as_ref().map(|value| self.expression(value)))
                }
                ast::ClassElement::MethodDefinition(method) => {
                    (key(&method.key), Some(Code::new(span(&**method), self.plain_function(&method.value))))
                }
                _ => (None, Some(self.one(span(element), |this| this.visit_class_element(element)))),
            };
            match name {
                Some((name, at)) => body.push(Code::bind(&format!("this.{name}"), at, value)),
                None => body.extend(value),
            }
        }
        let bases = class.heritage.iter().map(|base| self.expression(&base.expression)).collect();
        let name = class.id.as_ref().map_or_else(String::new, |name| name.name.to_string());
        self.push(span(class), Kind::Class(Box::new(Class { name, bases, body, ..Class::default() })));
    }

    /// Types define no tools.
    fn visit_ts_type(&mut self, _: &ast::TSType<'a>) {}
}
