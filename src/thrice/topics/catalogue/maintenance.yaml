- id: unused-import
  name: Unused import
  guidance: Remove imports that nothing uses.
  cues: [unused import, imported but never used, remove the import, F401, unused using, unnecessary include,
    import is not used, unused use statement, leftover import, clean up imports, no longer referenced import,
    unused named import]
  examples:
    - "Import of `Optional` is not used."
    - "`useEffect` is imported but never used."
    - "Remove the unused `using System.Linq` directive."
    - "This import is left over from the refactor."
    - "Unused import `java.util.List`."
    - "The `use std::fmt` statement is no longer needed."
    - "`json` and `sys` are unused imports (F401)."
    - "This header is included but nothing from it is used."
  rules:
    ruff: [F401]
    eslint: [sonarjs/unused-import]
    clippy: [unused_imports]
    dotnet: [IDE0005]
    pmd: [codestyle/UnnecessaryImport]
    clang-tidy: [misc-include-cleaner]

- id: unused-variable
  name: Unused variable or parameter
  guidance: Remove variables and parameters that nothing reads.
  cues: [unused variable, assigned but never used, unused parameter, never read, useless assignment, dead store,
    prefix with underscore, unused argument, unused prop, declared but not used, overwritten before use, unused field]
  examples:
    - "Variable `total` is assigned but never used."
    - "The `options` parameter is unused. Remove it or prefix it with an underscore."
    - "This assignment is useless, since the value is overwritten before it's read."
    - "`setOpen` is destructured but not used."
    - "The private field is written and never read."
    - "The loop variable `i` is unused."
    - "The prop is declared but the component never uses it."
    - "The script sets `VERBOSE` and never references it."
  rules:
    ruff: [ARG001, B007, F841, RUF059]
    eslint: [no-unused-vars, "@typescript-eslint/no-unused-vars", no-useless-assignment]
    golangci-lint: [ineffassign, "revive:unused-parameter"]
    clippy: [unused_variables, unused_assignments]
    dotnet: [IDE0052, IDE0059, IDE0060]
    pmd: [bestpractices/UnusedLocalVariable, bestpractices/UnusedFormalParameter, bestpractices/UnusedAssignment]
    clang-tidy: [misc-unused-parameters, clang-analyzer-deadcode.DeadStores]
    shellcheck: [SC2034]

- id: dead-code
  name: Dead or unreachable code
  guidance: Delete code that nothing calls or that can never run.
  cues: [dead code, unreachable, unused function, never called, no callers, remove unused, obsolete helper,
    no longer used, unused class, unused export, after return, unused CSS]
  examples:
    - "`formatLegacy` has no callers any more and can be removed."
    - "The code after the `return` is unreachable."
    - "This branch can never run because the case is handled above."
    - "The class is dead code after the refactor."
    - "This exported helper isn't used anywhere."
    - "These CSS rules no longer match any element."
    - "The private method is never called."
    - "The old component remains although nothing renders it."
  rules:
    eslint: [no-unreachable, no-unused-private-class-members]
    golangci-lint: [unused, "govet:unreachable"]
    clippy: [dead_code, unreachable_code]
    dotnet: [CS0162, IDE0051]
    pmd: [bestpractices/UnusedPrivateMethod]
    shellcheck: [SC2317, SC2329]

- id: redundant-code
  name: Redundant check or operation
  guidance: Leave out checks, conversions and branches that change nothing.
  cues: [redundant, unnecessary check, simplify, already guaranteed, no-op, superfluous, identical branches,
    unnecessary else, needless wrapper, redundant cast, can be collapsed, already checked]
  examples:
    - "This null check is redundant; the guard above already returns."
    - "Both branches do the same thing, so the conditional can go."
    - "The `else` after `return` is unnecessary."
    - "`x ? true : false` can be simplified."
    - "The value is already a string, so the conversion is a no-op."
    - "The `try`/`catch` only rethrows."
    - "Checking the length before ranging over the slice is superfluous."
    - "These nested `if` statements can be collapsed."
  rules:
    ruff: [RET505, SIM102, SIM103, SIM114, TRY203]
    eslint: [no-else-return, no-unneeded-ternary, no-useless-catch, "@typescript-eslint/no-unnecessary-condition"]
    golangci-lint: [staticcheck, unconvert]
    dotnet: [CA1508, IDE0004]
    pmd: [design/SimplifyBooleanReturns, design/CollapsibleIfStatements]
    clang-tidy: [readability-simplify-boolean-expr, bugprone-branch-clone]

- id: duplicated-code
  name: Logic is duplicated
  guidance: Reuse the existing helper, or extract one, rather than copying logic.
  cues: [duplicated, extract a helper, DRY, copy-pasted, shared utility, same logic, factor out, reuse,
    repeated block, consolidate, same code twice, near-identical]
  examples:
    - "This logic is duplicated in three handlers. Extract a shared helper."
    - "Both branches build the same request; factor it out."
    - "The two components are nearly identical and could be consolidated."
    - "The same setup is repeated in every test; move it to a fixture."
    - "The same ten lines appear in `create` and in `update`."
    - "The block is copy-pasted from the importer and the copies will drift."
    - "The interface is declared again here instead of being imported."
    - "These workflow steps are repeated in each job."
  rules:
    golangci-lint: [dupl]

- id: magic-value
  name: Magic number or repeated literal
  guidance: Name each meaningful value once and refer to it by that name.
  cues: [magic number, named constant, magic string, repeated literal, extract a constant, single source of truth,
    use the enum, hardcoded value, duplicated constant, unexplained value, string literal, keep in sync]
  examples:
    - "Extract the magic number `86400` into a named constant."
    - "The string `\"pending\"` is repeated; use the enum."
    - "This limit is hardcoded in two places and may drift."
    - "Use the existing `MAX_RETRIES` constant instead of the literal 3."
    - "It's unclear what `0.75` stands for."
    - "The list of roles is duplicated; keep a single source of truth."
    - "Prefer `http.StatusNotFound` to 404."
    - "Define the storage key once rather than repeating the literal."
  rules:
    ruff: [PLR2004]
    eslint: [no-magic-numbers, sonarjs/no-duplicate-string]
    golangci-lint: [mnd, goconst]
    pmd: [errorprone/AvoidDuplicateLiterals, errorprone/AvoidLiteralsInIfCondition]
    clang-tidy: [readability-magic-numbers]

- id: too-complex
  name: Function is too long or too complex
  guidance: Split a function that does several things, and flatten nesting with early returns.
  cues: [too complex, cognitive complexity, deeply nested, long function, split into smaller, too many parameters,
    nested ternary, early returns, single responsibility, hard to follow, file too large, cyclomatic]
  examples:
    - "This function is over 200 lines and does several things. Split it up."
    - "Cognitive complexity is above the allowed limit."
    - "Use early returns to flatten the deep nesting."
    - "The nested ternary is hard to read."
    - "Nine positional parameters is too many; pass an options object."
    - "The component mixes fetching, state and layout and should be broken up."
    - "The file has grown past the size limit."
    - "Break this long boolean expression into named parts."
  rules:
    ruff: [C901, PLR0913, PLR0915]
    eslint: [complexity, max-depth, no-nested-ternary]
    golangci-lint: [gocognit, nestif]
    clippy: ["clippy::too_many_lines", "clippy::too_many_arguments"]
    dotnet: [CA1502]
    pmd: [design/CognitiveComplexity, design/ExcessiveParameterList]
    clang-tidy: [readability-function-cognitive-complexity]

- id: misleading-name
  name: Name is misleading or unclear
  broad: true
  guidance: Name things for what they hold or do.
  cues: [misleading name, rename, more descriptive name, name suggests, unclear name, ambiguous name,
    single-letter variable, name implies, does not reflect, confusing name, abbreviation, generic name]
  examples:
    - "`getUser` also creates one, so the name is misleading."
    - "Rename `data2` to something descriptive."
    - "`isValid` suggests a boolean but holds a list of errors."
    - "The name `days` doesn't reflect that it stores hours."
    - "Single-letter variables make this hard to read."
    - "The method's name no longer describes what it does."
    - "`handle` is too generic for an exported function."
    - "The abbreviation is ambiguous; spell it out."

- id: naming-convention
  name: Name breaks the naming convention
  guidance: Follow the project's conventions for the case and form of names.
  cues: [naming convention, camelCase, snake_case, PascalCase, UPPER_CASE, kebab-case file name, underscore prefix,
    initialism, inconsistent naming, PEP 8 naming, file naming, prefix convention]
  examples:
    - "Use snake_case for function names, following PEP 8."
    - "Constants should be `UPPER_CASE`."
    - "Go initialisms are capitalized: `userId` should be `userID`."
    - "The file name should be kebab-case like its neighbours."
    - "Private fields in this codebase start with an underscore."
    - "Component names must be PascalCase."
    - "Async methods should have the `Async` suffix."
    - "This key is camelCase while all the others use underscores."
  rules:
    ruff: [N801, N802, N803, N806]
    eslint: [camelcase]
    golangci-lint: ["revive:var-naming"]
    clippy: [non_snake_case, non_camel_case_types, non_upper_case_globals]
    pmd: [codestyle/ClassNamingConventions, codestyle/MethodNamingConventions, codestyle/LocalVariableNamingConventions]

- id: shadowed-name
  name: Name shadows another
  guidance: Do not reuse the name of a builtin, an import or an outer variable.
  cues: [shadows, shadowing, builtin name, outer variable, hides the field, redefines, same name as the import,
    inner scope, loop variable overwritten, masks the outer, shadowed err, name conflict]
  examples:
    - "The parameter `id` shadows a builtin."
    - "`:=` declares a new `err` that shadows the outer one."
    - "The local `config` hides the imported module."
    - "The callback's `item` shadows the variable in the enclosing scope."
    - "The loop variable overwrites the function's argument."
    - "This local hides the field of the same name."
    - "Naming it `list` masks the built-in type."
    - "The imported `Map` icon shadows the global."
  rules:
    ruff: [A001, A002, F402, PLR1704]
    eslint: [no-shadow, "@typescript-eslint/no-shadow"]
    golangci-lint: ["govet:shadow", predeclared]
    clippy: ["clippy::shadow_unrelated"]

- id: formatting
  name: Code is not formatted
  guidance: Run the formatter before committing, and check it in CI.
  cues: [formatting, indentation, trailing whitespace, newline at end of file, line too long, prettier, gofmt,
    blank lines, tabs and spaces, quote style, missing semicolon, run the formatter]
  examples:
    - "The indentation is inconsistent with the rest of the file."
    - "Remove the trailing whitespace."
    - "The file is missing a final newline."
    - "This line exceeds the maximum length."
    - "Run `gofmt` on this file."
    - "Use single quotes to match the project's style."
    - "There are extra blank lines here."
    - "The formatter check will fail on this spacing."
  rules:
    command: [ruff format, Prettier, gofmt, cargo fmt]
    dotnet: [IDE0055]
    markdownlint: [MD009, MD010, MD012, MD047]

- id: import-placement
  name: Imports are misplaced or out of order
  guidance: Keep imports at the top of the file, sorted, and in the project's style.
  cues: [import order, move import to the top, inline import, sort imports, wildcard import, import inside function,
    group imports, path alias, relative import, isort, module level import, type-only import]
  examples:
    - "Move this import to the top of the module."
    - "Imports aren't sorted; standard library ones come first."
    - "Avoid wildcard imports."
    - "`re` is imported inside the function for no reason."
    - "Use the path alias instead of a deep relative import."
    - "Group third-party imports apart from local ones."
    - "There is an import after executable code."
    - "Use `import type` for type-only imports."
  rules:
    ruff: [E402, F403, I001, PLC0415]
    clippy: ["clippy::wildcard_imports", "clippy::items_after_statements"]

- id: loose-type
  name: Type is missing or too loose
  guidance: Give values precise types, and avoid `any`.
  cues: [any type, type annotation, missing type hints, return type, type safety, explicit any, untyped, use a union,
    raw type, define an interface, Literal type, stringly typed]
  examples:
    - "Avoid `any`; define an interface for the response."
    - "Add type hints to this function."
    - "The exported function has no return type annotation."
    - "`dict` is too loose here; use a `TypedDict`."
    - "`status: string` should be a union of the allowed values."
    - "The raw `List` type loses type safety."
    - "Use a struct instead of `map[string]interface{}`."
    - "The parameter implicitly has type `any`."
  rules:
    ruff: [ANN001, ANN201, ANN401]
    tsc: [noImplicitAny]
    eslint: ["@typescript-eslint/no-explicit-any", "@typescript-eslint/explicit-module-boundary-types"]

- id: unchecked-cast
  name: Cast is not checked
  guidance: Narrow a value with a runtime check instead of asserting its type.
  cues: [unsafe cast, type assertion, as unknown as, type guard, unchecked cast, comma ok, ClassCastException,
    bypasses type checking, instanceof check, force cast, double cast, narrow the type]
  examples:
    - "The `as User` assertion bypasses type checking. Use a type guard."
    - "The type assertion panics if the value isn't a string; use the comma-ok form."
    - "`as unknown as Config` hides a real mismatch."
    - "This unchecked cast may throw `ClassCastException`."
    - "The caught value is cast to `Error` without an `instanceof` check."
    - "The force cast will crash for other cell types."
    - "The query parameter is cast to the union without narrowing."
    - "`static_cast` down the hierarchy is unsafe here."
  rules:
    eslint: ["@typescript-eslint/no-unsafe-type-assertion"]
    golangci-lint: [forcetypeassert]
    clang-tidy: [cppcoreguidelines-pro-type-static-cast-downcast]

- id: layering
  name: Code reaches across a module boundary
  guidance: Depend on another module only through its public interface, and only in the permitted direction.
  cues: [layering, circular import, private member, encapsulation, architecture boundary, tight coupling,
    internal API, belongs in the service, dependency direction, should not import, business logic in controller,
    reaches into]
  examples:
    - "The domain layer shouldn't import from the web layer."
    - "This creates a circular import between the two modules."
    - "Accessing `_connection` from outside the class breaks encapsulation."
    - "Business logic belongs in the service, not the controller."
    - "The component queries the database directly, bypassing the repository."
    - "Import from the package's public entry point rather than its internals."
    - "The plugin reaches into private fields of its host."
    - "The shared library now depends on the application."
  rules:
    ruff: [SLF001, PLC2701]

- id: import-side-effect
  name: Importing a module has side effects
  guidance: Do work in functions that callers invoke, not when a module loads.
  cues: [at import time, module-level side effect, main guard, on import, runs on load, lazy initialization,
    top-level code, init function, module load, basicConfig, sys.path, evaluated once at startup]
  examples:
    - "The client connects at import time, so importing the module fails without credentials."
    - "Wrap the script's body in a `__main__` guard."
    - "A library shouldn't call `logging.basicConfig` on import."
    - "The environment variable is read at module load and can't be changed later."
    - "Modifying `sys.path` at the top level affects every importer."
    - "`init()` registers flags globally."
    - "Requiring this file starts the server."
    - "Initialize the model lazily rather than as a module-level side effect."
  rules:
    golangci-lint: [gochecknoinits]

- id: reinvented-helper
  name: Existing helper is written again by hand
  guidance: Look for a helper in the project or the standard library before writing one.
  cues: [already exists, existing helper, standard library has, reimplements, reinvent, hand-rolled, use the built-in,
    reuse the utility, library function, we have a function for this, manual loop, instead of rolling your own]
  examples:
    - "`formatBytes` already exists in the utilities; reuse it."
    - "This reimplements what the standard library provides."
    - "The loop is just `slices.Contains`."
    - "We have a helper for building these URLs; please use it."
    - "Use the framework's debounce instead of a hand-rolled one."
    - "`itertools.batched` does this already."
    - "There's a shared dialog component, so no need for a custom one."
    - "Call the existing retry utility rather than writing another loop."

- id: unidiomatic-code
  name: Clumsy construct where a usual one exists
  broad: true
  guidance: Use the language's usual construct for the job.
  cues: [more idiomatic, more concise, comprehension, optional chaining, pattern matching, use a switch, cleaner,
    modern syntax, pythonic, prefer f-string, destructuring, can be written as]
  examples:
    - "A list comprehension would be more idiomatic than appending in a loop."
    - "Use optional chaining instead of the chain of `&&`."
    - "This `match` can be written as `if let`."
    - "Prefer `enumerate` to `range(len(...))`."
    - "A `switch` would read better than these `else if` branches."
    - "Use a template literal rather than concatenation."
    - "Pattern matching makes the separate cast unnecessary."
    - "`for...of` is cleaner than the indexed loop here."

- id: missing-const
  name: Value that never changes is not declared constant
  guidance: Mark what never changes as const, final, readonly or static.
  cues: [can be const, make it final, readonly, never reassigned, const reference, constexpr, can be static,
    prefer const, immutable, unnecessary mut, const method, val instead of var]
  examples:
    - "`total` is never reassigned, so use `const` instead of `let`."
    - "This field is only set in the constructor and can be `readonly`."
    - "Make the field `final`."
    - "Take the vector by const reference."
    - "The method uses no instance state and could be static."
    - "The getter doesn't modify the object; mark it `const`."
    - "The variable doesn't need to be `mut`."
    - "This can be `constexpr`."

- id: too-visible
  name: Symbol is more public than it needs to be
  guidance: Give each symbol the narrowest visibility that its callers need.
  cues: [make it private, need not be exported, unexport, internal, pub(crate), visibility, public API surface,
    package-private, only used in this file, exposed for tests, implementation detail, access modifier]
  examples:
    - "This helper is only used internally and shouldn't be public."
    - "Does this need to be exported? Nothing outside the file uses it."
    - "`pub(crate)` is enough here."
    - "Make the class `internal` so that it doesn't become API."
    - "The field was made public only for a test."
    - "Unexport the struct; it's an implementation detail."
    - "Prefix the function with an underscore and drop it from `__all__`."
    - "The setter can be private."

- id: misplaced-code
  name: Code lives in the wrong place
  broad: true
  guidance: Put code in the module that owns its subject.
  cues: [move this to, belongs in, wrong package, separate file, better place, should live in, own module,
    wrong folder, next to, does not belong here, shared location, relocate]
  examples:
    - "This function belongs in the storage package, next to its callers."
    - "Move these types to their own file."
    - "The constant should live with the other settings."
    - "Date formatting doesn't belong in this class."
    - "The script is in the repository's root; put it under `tools/`."
    - "This would fit better as a method on `Order`."
    - "These hooks should go in the feature's folder rather than in `common`."
    - "Is there a better place for this than the entry point?"

- id: over-engineered
  name: Needless abstraction or option
  broad: true
  guidance: Write the simplest thing that serves today's callers.
  cues: [over-engineered, unnecessary abstraction, inline it, only one implementation, YAGNI, extra indirection,
    overkill, needless option, premature, just call it directly, wrapper adds nothing, too generic]
  examples:
    - "An interface with a single implementation is overkill here."
    - "This wrapper only forwards its arguments; call the function directly."
    - "Do we need this to be configurable? Nobody sets it."
    - "The factory adds indirection for no benefit."
    - "The helper is used once and could be inlined."
    - "A plain function would do instead of a class."
    - "The generic parameter is always the same type."
    - "Let's not build a plugin system until there is a second plugin."

- id: awkward-api
  name: Interface is awkward or unlike its siblings
  broad: true
  guidance: Shape a new interface like its siblings, and try it from the caller's side.
  cues: [API design, inconsistent signature, boolean parameter, parameter order, easy to misuse, options object,
    callers have to, return a struct, keyword-only, ergonomics, overload, consistent with the other methods]
  examples:
    - "The other methods take the context first; this one takes it last."
    - "Two boolean parameters make call sites hard to read."
    - "Returning either a list or one item forces every caller to check."
    - "Callers have to remember to call `init` first, which is easy to get wrong."
    - "Return a named struct rather than a tuple of four."
    - "Accept a duration instead of a number of milliseconds."
    - "Make these arguments keyword-only."
    - "Its siblings return a result, while this one takes a callback."

- id: global-state
  name: Dependency is global instead of passed in
  guidance: Pass dependencies and state in, rather than reaching for globals.
  cues: [global variable, singleton, dependency injection, inject it, package-level state, hard to test,
    mutable static, pass it as a parameter, hard-wired, module-level mutable, constructs its own client,
    hidden dependency]
  examples:
    - "Avoid the package-level variable; keep the client on the struct."
    - "The service constructs its own HTTP client, so tests can't replace it. Inject it."
    - "This singleton makes two instances share their settings."
    - "Pass the clock in instead of reading the system time directly."
    - "The `global` statement hides a dependency between these functions."
    - "A mutable static holds what should be per-session state."
    - "The handler reads the global configuration rather than the one it was given."
    - "Take the repository through the constructor, not from the service locator."
