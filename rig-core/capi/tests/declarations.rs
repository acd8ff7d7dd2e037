//! The header's functions and constants, declared again for C# and TypeScript.

const NOTICE: &str = "// Generated from rigsmith.h: do not edit.\n";
const HANDLES: [&str; 6] = ["Solver", "Instance", "Inputs", "Ghost", "Speech", "Batch"];
const CHOICES: [&str; 11] = [
    "IdKind",
    "MaterialFactor",
    "Side",
    "Finger",
    "PropLocation",
    "Limb",
    "ReachEffector",
    "Follower",
    "Easing",
    "Extent",
    "Detail",
];

pub struct Function {
    pub name: String,
    result: String,
    /// Each type, without `const`, the prefix or spaces, and its name in camel case.
    arguments: Vec<(String, String)>,
}

/// An array of handles ends in `[]`.
fn plain_type(declared: &str) -> String {
    let declared = declared.replace("*const *", "[]");
    ["const ", "struct ", "Rigsmith", " "].iter().fold(declared, |text, noise| text.replace(noise, ""))
}

/// Splits `const float point[3]` into `float[3]` and `point`.
fn typed_name(declared: &str) -> Option<(String, &str)> {
    let (declared, length) = declared.split_at(declared.find('[').unwrap_or(declared.len()));
    let (kind, name) = declared.split_at(declared.rfind([' ', '*'])? + 1);
    Some((plain_type(kind) + length, name))
}

fn camel_case(name: &str) -> String {
    let words = name.split('_').map(str::to_owned);
    words.reduce(|before, word| before + &word[..1].to_uppercase() + &word[1..]).unwrap()
}

pub fn functions(header: &str) -> Vec<Function> {
    let code: Vec<&str> = header.lines().map(str::trim).filter(|line| !line.starts_with(['/', '#'])).collect();
    let function = |statement: &str| {
        let (start, arguments) = statement.rsplit('{').next()?.trim().strip_suffix(')')?.split_once('(')?;
        let (result, name) = typed_name(start).filter(|(_, name)| name.starts_with("rigsmith_"))?;
        let arguments = arguments.split(',').filter_map(typed_name).map(|(kind, name)| (kind, camel_case(name)));
        Some(Function { name: name.to_owned(), result, arguments: arguments.collect() })
    };
    code.join(" ").split(';').filter_map(function).collect()
}

fn constants(header: &str) -> impl Iterator<Item = (&str, &str)> {
    header.lines().filter_map(|line| line.strip_prefix("#define RIGSMITH_")?.split_once(' '))
}

fn c_sharp_type(kind: &str) -> String {
    let bare = kind.trim_end_matches('*');
    let stars = &kind[bare.len()..];
    let translated = match bare {
        _ if stars == "**" => return "out IntPtr".to_owned(),
        _ if bare.ends_with("[]") => return "IntPtr*".to_owned(),
        _ if HANDLES.contains(&bare) => return bare.to_owned(),
        "char" => return "[MarshalAs(UnmanagedType.LPUTF8Str)] string".to_owned(),
        "StagePose" | "void" => return "IntPtr".to_owned(),
        "bool" if stars.is_empty() => "[MarshalAs(UnmanagedType.U1)] bool",
        "Status" => "int",
        "uint32_t" => "uint",
        "uint8_t" => "byte",
        "size_t" => "UIntPtr",
        "Transform" => "Trs",
        "Material" => "MaterialState",
        "float[3]" => "Float3*",
        "float[4]" => "Rotation*",
        "float[16]" => "float*",
        same => same,
    };
    translated.to_owned() + stars
}

pub fn c_sharp(header: &str) -> String {
    let mut text =
        format!("{NOTICE}\nusing System;\nusing System.Runtime.InteropServices;\n\nnamespace Rigsmith\n{{\n");
    text += "    static unsafe partial class Native\n    {\n";
    for (name, value) in constants(header) {
        text += &format!("        public const int {name} = {value};\n");
    }
    for Function { name, result, arguments } in functions(header) {
        // A handle that is being released can no longer be passed as one.
        let kind_of = |kind: &str| if name.ends_with("_free") { "IntPtr".to_owned() } else { c_sharp_type(kind) };
        let arguments: Vec<_> = arguments.iter().map(|(kind, name)| format!("{} {name}", kind_of(kind))).collect();
        let result = if result == "char*" { "byte*".to_owned() } else { c_sharp_type(&result) };
        text += "\n        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]\n";
        text += &format!("        public static extern {result} {name}({});\n", arguments.join(", "));
    }
    text + "    }\n}\n"
}

pub fn typescript(header: &str) -> String {
    let mut text = format!("{NOTICE}\n");
    for (name, value) in constants(header) {
        text += &format!("export const {name} = {value};\n");
    }
    text += "\nexport interface Functions {\n";
    for Function { name, arguments, .. } in functions(header) {
        let argument = |(kind, name): &(String, String)| {
            let is_number = ["float", "uint32_t", "size_t", "bool"].iter().chain(&CHOICES).any(|number| number == kind);
            format!("{name}: {}", if is_number { "number" } else { "Pointer" })
        };
        text += &format!("  {name}({}): number;\n", arguments.iter().map(argument).collect::<Vec<_>>().join(", "));
    }
    text + "}\n\n/** An address in the module's memory, or 0 for null. */\nexport type Pointer = number;\n"
}
