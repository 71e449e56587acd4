# Wrong on purpose, and never run: each golangci-lint rule in the catalogue must report something here.
go.mod: "module specimen\n\ngo 1.24\n"
lint_test.go: |
  package specimen

  import ("os"; "testing")

  func TestEnv(t *testing.T) { os.Setenv("A", "b"); os.MkdirTemp("", "") }

  func TestSerial(t *testing.T) { check(t) }

  func check(t *testing.T) { t.Log("checked") }
lint.go: |
  package specimen

  import (
    "archive/zip"; "context"; "crypto/md5"; crand "crypto/rand"; "crypto/rsa"; "crypto/tls"; "database/sql"; "fmt"
    "html/template"; "io/ioutil"; "math/rand"; "net/http"; "os"; "os/exec"; "path/filepath"; "sync"
  )

  type Mode int

  const (
    Fast Mode = iota
    Slow
  )

  var Address = "example"

  func init() {}

  func neverCalled() {}

  // TODO: finish
  func Unsafe(ctx context.Context, db *sql.DB, text string, archive *zip.Reader, wide int64) int32 {
    password := "f62e5bcda4fae4f82370da0c6f20697b8f8447ef"
    query := fmt.Sprintf("SELECT * FROM users WHERE id = '%s'", text)
    rows, _ := db.Query(query)
    rows.Next()
    db.Query("SELECT * FROM users WHERE id = " + text)
    response, _ := http.Get(Address)
    fmt.Println(response.Status, password, template.HTML(text), md5.New(), rand.Int())
    http.ListenAndServe(text, nil)
    (&http.Server{Addr: text, TLSConfig: &tls.Config{InsecureSkipVerify: true}}).ListenAndServe()
    rsa.GenerateKey(crand.Reader, 1024)
    exec.Command(text + os.Getenv("A")).Run()
    ioutil.ReadAll(nil)
    os.ReadFile(text)
    os.Mkdir(text, 0o777)
    os.Chmod(text, 0o777)
    os.WriteFile("/tmp/example", nil, 0o666)
    for _, file := range archive.File {
      os.Remove(filepath.Join(text, file.Name))
    }
    wait(context.Background())
    return int32(wide)
  }

  func wait(ctx context.Context) { <-ctx.Done() }

  func Errors(value any, pointer *int, user_id int) error {
    err := os.Remove(value.(string))
    if pointer == nil {
      os.Remove("c") //nolint
      err := os.Remove("a")
      fmt.Printf("%d %v", "text", err)
      *pointer = 1
    }
    if err != nil {
      return nil
    }
    // fmt.Println("old", value, pointer)
    os.Exit(1)
    new(sync.WaitGroup).Go(func() {})
    return fmt.Errorf("failed: %v", os.Remove("b"))
    return err
  }

  func Logic(mode Mode, n int, text string, big [][1024]byte) []byte {
    switch mode {
    case Fast:
    }
    len := 1
    len = int(n) * 42
    if n != 1 || n != 2 { if n < 1 && n > 5 { if text == "pending" { if len > 0 { if n > 0 { if n > 1 {
      if text == "pending" { if text != "pending" { n++ } }
    } } } } } }
    var out []byte
    for _, item := range big {
      out = append(out, item[0])
    }
    return out
  }

  func First(a, b int) int {
    if a > b+1 { a = a*b + (a-b)*(a+b) - 1 }
    if a > b+2 { a = a*b + (a-b)*(a+b) - 2 }
    if a > b+3 { a = a*b + (a-b)*(a+b) - 3 }
    if a > b+4 { a = a*b + (a-b)*(a+b) - 4 }
    if a > b+5 { a = a*b + (a-b)*(a+b) - 5 }
    if a > b+6 { a = a*b + (a-b)*(a+b) - 6 }
    if a > b+7 { a = a*b + (a-b)*(a+b) - 7 }
    if a > b+8 { a = a*b + (a-b)*(a+b) - 8 }
    return a
  }

  func Second(a, b int) int {
    if a > b+1 { a = a*b + (a-b)*(a+b) - 1 }
    if a > b+2 { a = a*b + (a-b)*(a+b) - 2 }
    if a > b+3 { a = a*b + (a-b)*(a+b) - 3 }
    if a > b+4 { a = a*b + (a-b)*(a+b) - 4 }
    if a > b+5 { a = a*b + (a-b)*(a+b) - 5 }
    if a > b+6 { a = a*b + (a-b)*(a+b) - 6 }
    if a > b+7 { a = a*b + (a-b)*(a+b) - 7 }
    if a > b+8 { a = a*b + (a-b)*(a+b) - 8 }
    return a
  }
habits.go: |
  package specimen

  import ("context"; "io"; "log/slog"; "os"; "strings")

  func Habits(name string, ctx context.Context, names []string) error {
    slog.Info("starting")
    for _, each := range names {
      if each == name {
        return nil
      }
    }
    for i := 0; i < 3; i++ {
      slog.Info("again")
    }
    err := os.Remove(name)
    if err == io.ErrClosedPipe || strings.Contains(err.Error(), "closed") {
      return nil
    }
    return err
  }
