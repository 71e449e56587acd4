# What scripts/make-example has the review bots say. All of it is invented, as is the repository.
# A finding is [PR, reviewer, severity, path, title, text], then a member's reply if there is one.
# The headings only keep this file in order and choose the two issues: Thrice does the grouping itself.

timeouts:
  - [101, codex, high, shop/payments/gateway.py, Add a timeout to the charge request,
     "`requests.post` has no timeout, so a stalled gateway hangs the checkout worker indefinitely.", "Good catch, fixed."]
  - [103, codex, high, shop/shipping/rates.py, Set a timeout on the carrier call,
     "Without a timeout this request blocks forever when the carrier accepts the connection and never answers."]
  - [106, codex, medium, shop/catalogue/covers.py, Pass a timeout when downloading covers,
     "`urlopen` is called with no timeout, so one slow host can hang the whole import.", "Fixed in the next commit."]
  - [108, codex, high, shop/payments/refunds.py, Bound the refund request with a timeout,
     "The HTTP call has no timeout. If the gateway stalls, the worker hangs and the refund queue stops."]
  - [111, codex, high, shop/shipping/labels.py, Give the label request a timeout,
     "`session.get` waits indefinitely by default, so an unresponsive printer service hangs the request.", "Done."]
  - [113, codex, medium, shop/search/client.py, Add a timeout to the search request,
     "No timeout is set on this call, so every page that shows results hangs while the index is unresponsive."]
  - [116, codex, high, shop/payments/gateway.py, Set a timeout on the status poll,
     "The new poll calls `requests.get` without a timeout and can block the worker forever.", "Good catch, fixed."]
  - [118, codex, high, shop/shipping/tracking.py, Add a timeout to the tracking request,
     "A stalled carrier hangs this job indefinitely, because the request is sent with no timeout."]
  - [137, codex, medium, tools/warm_cache.py, Add a timeout to the warm-up request,
     "This script calls `urlopen` without a timeout, so a stalled server hangs it forever.", "Fixed."]

exceptions:
  - [104, coderabbit, high, shop/orders/export.py, Do not swallow export errors,
     "`except Exception: pass` silently swallows a failed upload, and nothing is logged.", "Fixed, thanks."]
  - [109, codex, high, shop/stock/sync.py, Stop swallowing the supplier exception,
     "The exception is caught and silently discarded, so stock goes stale with nothing in the logs."]
  - [114, coderabbit, medium, shop/orders/emails.py, Log the swallowed exception,
     "The empty `except` block silently swallows mail errors. Log the exception or re-raise it.", "Done."]
  - [121, codex, high, shop/orders/returns.py, Do not silently swallow the restock exception,
     "This handler catches the exception and passes, which hides the failure from the caller and the logs."]
  - [125, coderabbit, high, shop/stock/reserve.py, Exception is silently swallowed,
     "A database error is swallowed by `except: pass`. Log it and re-raise, or the failure stays hidden.", "Fixed."]
  - [129, codex, high, shop/orders/export.py, Re-raise instead of swallowing the exception,
     "The new `except` block swallows the exception without logging, so a partial export goes unnoticed."]
  - [133, copilot, null, shop/stock/sync.py, null,
     "This `except` block silently swallows the exception. Consider logging it so that failures are not hidden."]
  - [136, coderabbit, high, shop/orders/invoices.py, Avoid swallowing exceptions silently,
     "Rendering errors are caught and discarded without a log entry, which hides why an invoice is missing.", "Good catch."]
  - [139, codex, medium, shop/stock/reserve.py, Log the exception rather than swallowing it,
     "`except KeyError: pass` silently swallows an unknown ISBN, and nobody can tell that it happened."]
  - [140, codex, high, shop/orders/returns.py, Stop swallowing refund exceptions,
     "The exception is silently swallowed and never logged, so support cannot see which refunds failed.", "Fixed."]
  - [143, coderabbit, high, shop/orders/emails.py, Swallowed exception hides delivery failures,
     "The `except` block swallows the exception silently. Log it with its traceback before continuing."]

time zones:
  - [105, codex, medium, shop/promotions/expiry.py, Use a timezone-aware time for coupon expiry,
     "`datetime.now()` is naive local time while `expires_at` is UTC, so coupons end early or late by the offset.", "Fixed."]
  - [112, coderabbit, medium, shop/reports/daily.py, Naive datetime shifts the day boundary,
     "Midnight is computed in the server's local timezone, but orders are stored in UTC. Use an aware datetime."]
  - [122, codex, medium, shop/promotions/schedule.py, Compare aware datetimes when a sale starts,
     "The parsed start is a naive datetime with no timezone, and comparing it with UTC raises `TypeError`.", "Good catch, fixed."]
  - [128, copilot, null, shop/reports/weekly.py, null,
     "`datetime.utcnow()` returns a naive datetime. Use `datetime.now(UTC)` so that the value is timezone-aware."]
  - [134, codex, high, shop/shipping/cutoff.py, Compute the cutoff in the warehouse timezone,
     "The naive datetime is treated as UTC, so the same-day cutoff moves by an hour with daylight saving time."]
  - [141, coderabbit, medium, shop/reports/daily.py, Use a timezone-aware timestamp,
     "`fromtimestamp` without a timezone gives a naive local datetime, which differs from the UTC used elsewhere.", "Done."]

queries:
  - [110, coderabbit, high, shop/orders/views.py, Avoid N+1 queries in the order list,
     "The loop runs one query for each order to load its lines. Fetch them in one query with `prefetch_related`.", "Fixed."]
  - [124, codex, medium, shop/catalogue/views.py, Remove the N+1 query for authors,
     "Reading `book.author` inside the loop issues a query per book. Use `select_related` to load them together."]
  - [131, coderabbit, high, shop/reports/weekly.py, N+1 query inside the report loop,
     "Each iteration runs its own query for the stock level. Batch them into a single query before the loop."]
  - [132, copilot, null, shop/catalogue/feeds.py, null,
     "This causes N+1 queries, since the loop runs a separate query per book. Consider `prefetch_related`."]
  - [142, codex, medium, shop/orders/views.py, Batch the N+1 shipment lookups,
     "One query per order is issued inside the loop. Prefetch the shipments in a single query.", "Good catch, fixed."]

labels:
  - [117, coderabbit, medium, web/cart/LineItem.tsx, Add an accessible name to the remove button,
     "The icon-only button has no `aria-label`, so screen readers announce only that it is a button.", "Fixed."]
  - [126, copilot, null, web/search/SearchBox.tsx, null,
     "This input has no accessible name. Add a label or an `aria-label` so that screen readers can announce it."]
  - [127, coderabbit, low, web/cart/Quantity.tsx, Icon buttons need an accessible label,
     "Screen reader users cannot tell plus from minus. Give each icon-only button an `aria-label`."]
  - [138, codex, medium, web/book/Gallery.tsx, Give the close button an accessible name,
     "The button holds only an icon and has no `aria-label`, which leaves it unnamed for screen readers."]

quoting:
  - [102, coderabbit, medium, deploy/backup.sh, Quote the variable to prevent word splitting,
     "Unquoted `$TARGET` is subject to word splitting and globbing when the path contains spaces.", "Done."]
  - [120, codex, high, deploy/prune.sh, Quote the directory expansion,
     "`rm -r $DIR` is unquoted, so word splitting on a path with spaces deletes the wrong files.", "Good catch, fixed."]
  - [135, coderabbit, high, deploy/restore.sh, Unquoted variable expansion,
     "Wrap `$DUMP` in double quotes to avoid word splitting and globbing in the shell."]

docstrings:
  - [107, coderabbit, low, shop/stock/models.py, Add a docstring to this method,
     "The public method is missing a docstring that describes its purpose.", "Won't fix: the name says it all."]
  - [115, coderabbit, low, shop/orders/forms.py, Missing docstring on the form class,
     "Add a docstring to this public class to document its purpose.", "Not needed, we don't document forms."]
  - [123, coderabbit, low, shop/search/query.py, Add docstrings to the new functions,
     "These public functions are missing docstrings that describe their parameters.", "Won't fix, this is intentional."]
  - [130, coderabbit, low, shop/promotions/models.py, Add a docstring to the property,
     "A docstring is missing here. Document what this public property returns."]
  - [138, coderabbit, low, shop/catalogue/admin.py, Missing docstring on the admin class,
     "Consider adding a docstring that documents the purpose of this class.", "False positive: admin classes are exempt."]

one-offs:
  - [103, copilot, null, README.md, null, "Spelling: 'recieve' should be 'receive'.", "Fixed."]
  - [109, coderabbit, critical, shop/search/query.py, Parameterise the sort column,
     "`sort` comes from the URL and is interpolated into SQL, which allows injection.", "Good catch, fixed."]
  - [115, codex, high, shop/cart/totals.py, Keep money out of floating point,
     "Summing prices as floats loses a cent on some baskets. Use `Decimal`.", "Fixed."]
  - [119, codex, medium, shop/catalogue/paging.py, Include the last page,
     "`range(1, pages)` is off by one and stops before the final page."]
  - [127, codex, medium, web/cart/useCart.ts, Remove the storage listener on unmount,
     "The effect returns no cleanup, so listeners pile up as the shopper navigates."]
  - [130, copilot, null, shop/promotions/models.py, null, "The import of `Q` is unused and can be removed.",
     "False positive: the manager below uses it."]
  - [135, codex, medium, .github/workflows/release.yml, Pin the upload action to a commit,
     "A mutable tag lets its owner change what runs with the release token."]
