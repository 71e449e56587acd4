# Wrong on purpose: each plain command in the catalogue must fail here.
README.md: "You will recieve [nothing](missing.md).\n"
pyproject.toml: "[project]\nname = 'specimen'\nversion = '0'\ndependencies = ['click']\n"
ugly.py: "import requests\nx=1\n"
ugly.js: "let x=1\n"
Cargo.toml: "[package]\nname = 'specimen'\nversion = '0.0.0'\nedition = '2021'\n"
src/lib.rs: "pub fn f( ){}\n"
go.mod: "module specimen\n\ngo 1.22\n\nrequire unused v0.0.0\n\nreplace unused => ./unused\n"
unused/go.mod: "module unused\n"
race_test.go: |
  package specimen
  import "testing"
  func TestCount(t *testing.T) {
    n, done := 0, make(chan bool)
    go func() { n++; done <- true }()
    n++
    <-done
  }
