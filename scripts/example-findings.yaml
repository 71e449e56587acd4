# What scripts/make-example has the review bots say. All of it is invented, as is the repository.
# A finding is [PR, reviewer, severity, path, title, text, code], then a member's reply if there is one.
# The comment is on the code's last line.
# The headings only keep this file in order and choose the two issues: Thrice does the grouping itself.

timeouts:
  - [101, codex, high, shop/payments/gateway.py, Add a timeout to the charge request,
     "`requests.post` has no timeout, so a stalled gateway hangs the checkout worker indefinitely.",
     "def charge(order):\n    reply = requests.post(CHARGE_URL, json=order.payment())", "Good catch, fixed."]
  - [103, codex, high, shop/shipping/rates.py, Set a timeout on the carrier call,
     "Without a timeout this request blocks forever when the carrier accepts the connection and never answers.",
     "def rates_for(parcel):\n    reply = requests.get(RATES_URL, params=parcel.size())"]
  - [106, codex, medium, shop/catalogue/covers.py, Pass a timeout when downloading covers,
     "`urlopen` is called with no timeout, so one slow host can hang the whole import.",
     "def fetch_cover(book):\n    with urlopen(book.cover_url) as image:", "Fixed in the next commit."]
  - [108, codex, high, shop/payments/refunds.py, Bound the refund request with a timeout,
     "The HTTP call has no timeout. If the gateway stalls, the worker hangs and the refund queue stops.",
     "def refund(payment):\n    reply = requests.post(REFUND_URL, json={\"id\": payment.id})"]
  - [111, codex, high, shop/shipping/labels.py, Give the label request a timeout,
     "`session.get` waits indefinitely by default, so an unresponsive printer service hangs the request.",
     "def print_label(session, parcel):\n    label = session.get(label_url(parcel))", "Done."]
  - [113, codex, medium, shop/search/client.py, Add a timeout to the search request,
     "No timeout is set on this call, so every page that shows results hangs while the index is unresponsive.",
     "def search(self, words):\n    reply = self.pool.request(\"GET\", self.url, fields={\"q\": words})"]
  - [116, codex, high, shop/payments/gateway.py, Set a timeout on the status poll,
     "The new poll calls `requests.get` without a timeout and can block the worker forever.",
     "while charge.is_pending:\n    charge.update(requests.get(charge.status_url).json())", "Good catch, fixed."]
  - [118, codex, high, shop/shipping/tracking.py, Add a timeout to the tracking request,
     "A stalled carrier hangs this job indefinitely, because the request is sent with no timeout.",
     "for parcel in in_transit():\n    events = requests.get(tracking_url(parcel)).json()"]
  - [137, codex, medium, tools/warm_cache.py, Add a timeout to the warm-up request,
     "This script calls `urlopen` without a timeout, so a stalled server hangs it forever.",
     "for url in popular_pages():\n    urlopen(url).read()", "Fixed."]

exceptions:
  - [104, coderabbit, high, shop/orders/export.py, Do not swallow export errors,
     "`except Exception: pass` silently swallows a failed upload, and nothing is logged.",
     "try:\n    requests.post(EXPORT_URL, data=rows, timeout=30)\nexcept Exception:\n    pass", "Fixed, thanks."]
  - [109, codex, high, shop/stock/sync.py, Stop swallowing the supplier exception,
     "The exception is caught and silently discarded, so stock goes stale with nothing in the logs.",
     "try:\n    levels = requests.get(SUPPLIER_URL, timeout=10).json()\nexcept RequestException:\n    pass"]
  - [114, coderabbit, medium, shop/orders/emails.py, Log the swallowed exception,
     "The empty `except` block silently swallows mail errors. Log the exception or re-raise it.",
     "try:\n    send_receipt(order)\nexcept SMTPException:\n    pass", "Done."]
  - [121, codex, high, shop/orders/returns.py, Do not silently swallow the restock exception,
     "This handler catches the exception and passes, which hides the failure from the caller and the logs.",
     "try:\n    restock(item)\nexcept StockError:\n    pass"]
  - [125, coderabbit, high, shop/stock/reserve.py, Exception is silently swallowed,
     "A database error is swallowed by `except: pass`. Log it and re-raise, or the failure stays hidden.",
     "try:\n    reservation.save()\nexcept:\n    pass", "Fixed."]
  - [129, codex, high, shop/orders/export.py, Re-raise instead of swallowing the exception,
     "The new `except` block swallows the exception without logging, so a partial export goes unnoticed.",
     "try:\n    writer.writerow(order.row())\nexcept ValueError:\n    continue"]
  - [133, copilot, null, shop/stock/sync.py, null,
     "This `except` block silently swallows the exception. Consider logging it so that failures are not hidden.",
     "try:\n    apply_levels(levels)\nexcept Exception:\n    pass"]
  - [136, coderabbit, high, shop/orders/invoices.py, Avoid swallowing exceptions silently,
     "Rendering errors are caught and discarded without a log entry, which hides why an invoice is missing.",
     "try:\n    return render_pdf(invoice)\nexcept RenderError:\n    return None", "Good catch."]
  - [139, codex, medium, shop/stock/reserve.py, Log the exception rather than swallowing it,
     "`except KeyError: pass` silently swallows an unknown ISBN, and nobody can tell that it happened.",
     "try:\n    shelf[isbn].hold(count)\nexcept KeyError:\n    pass"]
  - [140, codex, high, shop/orders/returns.py, Stop swallowing refund exceptions,
     "The exception is silently swallowed and never logged, so support cannot see which refunds failed.",
     "try:\n    refund(item.payment)\nexcept GatewayError:\n    pass", "Fixed."]
  - [143, coderabbit, high, shop/orders/emails.py, Swallowed exception hides delivery failures,
     "The `except` block swallows the exception silently. Log it with its traceback before continuing.",
     "try:\n    send_dispatch_note(order)\nexcept OSError:\n    pass"]

time zones:
  - [105, codex, medium, shop/promotions/expiry.py, Use a timezone-aware time for coupon expiry,
     "`datetime.now()` is naive local time while `expires_at` is UTC, so coupons end early or late by the offset.",
     "def is_expired(coupon):\n    return coupon.expires_at < datetime.now()", "Fixed."]
  - [112, coderabbit, medium, shop/reports/daily.py, Naive datetime shifts the day boundary,
     "Midnight is computed in the server's local timezone, but orders are stored in UTC. Use an aware datetime.",
     "def todays_orders():\n    midnight = datetime.combine(date.today(), time.min)"]
  - [122, codex, medium, shop/promotions/schedule.py, Compare aware datetimes when a sale starts,
     "The parsed start is a naive datetime with no timezone, and comparing it with UTC raises `TypeError`.",
     "def has_started(sale):\n    start = datetime.strptime(sale.start, \"%Y-%m-%d %H:%M\")", "Good catch, fixed."]
  - [128, copilot, null, shop/reports/weekly.py, null,
     "`datetime.utcnow()` returns a naive datetime. Use `datetime.now(UTC)` so that the value is timezone-aware.",
     "def last_week():\n    end = datetime.utcnow()"]
  - [134, codex, high, shop/shipping/cutoff.py, Compute the cutoff in the warehouse timezone,
     "The naive datetime is treated as UTC, so the same-day cutoff moves by an hour with daylight saving time.",
     "def ships_today(order):\n    cutoff = datetime.now().replace(hour=14, minute=0)"]
  - [141, coderabbit, medium, shop/reports/daily.py, Use a timezone-aware timestamp,
     "`fromtimestamp` without a timezone gives a naive local datetime, which differs from the UTC used elsewhere.",
     "for event in events:\n    day = datetime.fromtimestamp(event.time).date()", "Done."]

queries:
  - [110, coderabbit, high, shop/orders/views.py, Avoid N+1 queries in the order list,
     "The loop runs one query for each order to load its lines. Fetch them in one query with `prefetch_related`.",
     "for order in Order.objects.filter(customer=customer):\n    lines = list(order.lines.all())", "Fixed."]
  - [124, codex, medium, shop/catalogue/views.py, Remove the N+1 query for authors,
     "Reading `book.author` inside the loop issues a query per book. Use `select_related` to load them together.",
     "for book in Book.objects.all():\n    rows.append((book.title, book.author.name))"]
  - [131, coderabbit, high, shop/reports/weekly.py, N+1 query inside the report loop,
     "Each iteration runs its own query for the stock level. Batch them into a single query before the loop.",
     "for book in bestsellers:\n    level = Stock.objects.get(book=book).level"]
  - [132, copilot, null, shop/catalogue/feeds.py, null,
     "This causes N+1 queries, since the loop runs a separate query per book. Consider `prefetch_related`.",
     "for book in new_books():\n    feed.add(book, tags=book.tags.all())"]
  - [142, codex, medium, shop/orders/views.py, Batch the N+1 shipment lookups,
     "One query per order is issued inside the loop. Prefetch the shipments in a single query.",
     "for order in page:\n    order.shipment = Shipment.objects.filter(order=order).first()", "Good catch, fixed."]

labels:
  - [117, coderabbit, medium, web/cart/LineItem.tsx, Add an accessible name to the remove button,
     "The icon-only button has no `aria-label`, so screen readers announce only that it is a button.",
     "<td>\n  <button onClick={remove}><TrashIcon /></button>", "Fixed."]
  - [126, copilot, null, web/search/SearchBox.tsx, null,
     "This input has no accessible name. Add a label or an `aria-label` so that screen readers can announce it.",
     "<form role=\"search\">\n  <input value={words} onChange={change} />"]
  - [127, coderabbit, low, web/cart/Quantity.tsx, Icon buttons need an accessible label,
     "Screen reader users cannot tell plus from minus. Give each icon-only button an `aria-label`.",
     "<button onClick={fewer}><MinusIcon /></button>\n<button onClick={more}><PlusIcon /></button>"]
  - [138, codex, medium, web/book/Gallery.tsx, Give the close button an accessible name,
     "The button holds only an icon and has no `aria-label`, which leaves it unnamed for screen readers.",
     "<dialog open>\n  <button onClick={close}><CrossIcon /></button>"]

quoting:
  - [102, coderabbit, medium, deploy/backup.sh, Quote the variable to prevent word splitting,
     "Unquoted `$TARGET` is subject to word splitting and globbing when the path contains spaces.",
     "pg_dump bookshop > dump.sql\ncp dump.sql $TARGET", "Done."]
  - [120, codex, high, deploy/prune.sh, Quote the directory expansion,
     "`rm -r $DIR` is unquoted, so word splitting on a path with spaces deletes the wrong files.",
     "DIR=$(oldest_backup)\nrm -r $DIR", "Good catch, fixed."]
  - [135, coderabbit, high, deploy/restore.sh, Unquoted variable expansion,
     "Wrap `$DUMP` in double quotes to avoid word splitting and globbing in the shell.",
     "DUMP=$1\npsql bookshop < $DUMP"]

docstrings:
  - [107, coderabbit, low, shop/stock/models.py, Add a docstring to this method,
     "The public method is missing a docstring that describes its purpose.",
     "@property\ndef is_sold_out(self):", "Won't fix: the name says it all."]
  - [115, coderabbit, low, shop/orders/forms.py, Missing docstring on the form class,
     "Add a docstring to this public class to document its purpose.",
     "class AddressForm(ModelForm):", "Not needed, we don't document forms."]
  - [123, coderabbit, low, shop/search/query.py, Add docstrings to the new functions,
     "These public functions are missing docstrings that describe their parameters.",
     "def parse_words(text):", "Won't fix, this is intentional."]
  - [130, coderabbit, low, shop/promotions/models.py, Add a docstring to the property,
     "A docstring is missing here. Document what this public property returns.",
     "@property\ndef is_running(self):"]
  - [138, coderabbit, low, shop/catalogue/admin.py, Missing docstring on the admin class,
     "Consider adding a docstring that documents the purpose of this class.",
     "@admin.register(Book)\nclass BookAdmin(ModelAdmin):", "False positive: admin classes are exempt."]

one-offs:
  - [103, copilot, null, README.md, null,
     "Spelling: 'recieve' should be 'receive'.",
     "You will recieve a receipt by email.", "Fixed."]
  - [109, coderabbit, critical, shop/search/query.py, Parameterise the sort column,
     "`sort` comes from the URL and is interpolated into SQL, which allows injection.",
     "sort = request.GET[\"sort\"]\ncursor.execute(f\"SELECT * FROM books ORDER BY {sort}\")", "Good catch, fixed."]
  - [115, codex, high, shop/cart/totals.py, Keep money out of floating point,
     "Summing prices as floats loses a cent on some baskets. Use `Decimal`.",
     "def total(basket):\n    return sum(float(line.price) for line in basket)", "Fixed."]
  - [119, codex, medium, shop/catalogue/paging.py, Include the last page,
     "`range(1, pages)` is off by one and stops before the final page.",
     "def all_pages(pages):\n    for number in range(1, pages):"]
  - [127, codex, medium, web/cart/useCart.ts, Remove the storage listener on unmount,
     "The effect returns no cleanup, so listeners pile up as the shopper navigates.",
     "useEffect(() => {\n  window.addEventListener(\"storage\", reload);"]
  - [130, copilot, null, shop/promotions/models.py, null,
     "The import of `Q` is unused and can be removed.",
     "from django.db.models import Q", "False positive: the manager below uses it."]
  - [135, codex, medium, .github/workflows/release.yml, Pin the upload action to a commit,
     "A mutable tag lets its owner change what runs with the release token.",
     "steps:\n  - uses: example/upload@v2"]
