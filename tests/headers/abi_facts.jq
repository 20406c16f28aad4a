# From clang's syntax tree of the headers, one C expression for each fact of the binary interface.

def members: .inner[]? | select((.kind == "FieldDecl" or .kind == "IndirectFieldDecl") and .name) | .name;

def layout($type):
  "sizeof(\($type))", "_Alignof(\($type))",
  (members | "__builtin_offsetof(\($type), \(.))", "sizeof(((\($type) *)0)->\(.))");

def guid: "\(.).Data1", "\(.).Data2", "\(.).Data3", "\(.).Data4[\(range(8))]";

.inner
| (map(select(.kind == "RecordDecl" and .completeDefinition and .name) | {key: "\(.tagUsed) \(.name)", value: .})
   | from_entries) as $records
| .[]
| if .kind == "TypedefDecl" then
    .name as $name | ($records[.type.qualType] | select(.) | layout($name)) // "sizeof(\($name))"
  elif .kind == "EnumDecl" then
    .inner[] | select(.kind == "EnumConstantDecl") | .name
  elif .kind == "VarDecl" and .type.qualType == "const GUID" then
    .name | guid
  else empty end
