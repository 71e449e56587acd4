# Wrong on purpose, and never run: each clang-tidy check in the catalogue must report something here.
lint.cpp: |
  #include <map>
  #include <optional>
  #include <stdio.h>
  #include <stdlib.h>
  #include <string.h>
  #include <string>
  #include <algorithm>
  #include <vector>

  struct Base {};
  struct Child : Base {};
  Child *down(Base *base) { return static_cast<Child *>(base); }
  int null() { int *p = nullptr; return *p; }
  int absent(std::optional<int> value) { return *value; }
  int *escape() { int local = 0; return &local; }
  void twice() { void *p = malloc(1); free(p); free(p); }
  void deleted() { int *p = new int; delete p; delete p; }
  void leak() { int *p = new int; }
  void stream(const char *name) { FILE *file = fopen(name, "r"); }
  void unsafe(char *to, const char *from) { strcpy(to, from); system(from); fflush(stdout); }
  void swallow(std::vector<int> &list) { try { std::remove(list.begin(), list.end(), 1); } catch (...) {} }

  std::string copies(std::string text, const std::vector<std::string> &list, int unused) {
    const std::string first = list.front();
    std::string out;
    for (std::string item : list) out = out + item + first + text;
    return out;
  }

  bool logic(int a, int b, double c) {
    long wide = a * b;
    a = c;
    switch (a) { case 1: break; }
    if ((a = b)) { b = 42; } else { b = 42; }
    if (a == a) { if (b) { if (a) { if (b) { if (a) { if (b) { if (a) { a++; } } } } } } }
    if (a > b) return true; else return false;
  }
