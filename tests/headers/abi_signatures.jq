# From clang's syntax trees of some declarations, the shape of each function's and method's parameters: how many
# there are, and which travel in floating-point registers.

def shape:
  sub(" *__attribute__.*"; "") | sub("^.*\\("; "") | rtrimstr(")") | split(", ")
  | map(if test("^(const )?(float|FLOAT)$") then "float" elif test("^(double|DOUBLE)$") then "double" else "word" end)
  | join(",");

if .kind == "FunctionDecl" and (.inline | not) then
  "\(.name)()\t\(.type.qualType | shape)"
elif .kind == "RecordDecl" and (.name // "" | endswith("Vtbl")) then
  .name as $table | .inner[]? | select(.kind == "FieldDecl") | "\($table).\(.name)()\t\(.type.qualType | shape)"
else empty end
