"""Inline comments, reviews and conversation comments."""

from ..records import Comment, Inline, Pull, Review
from ..wire import Refusal, Response, invalid, stamp
from .issues import EITHER, check_body, find_thread
from .routing import route

REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes")


def _visible(call, text):
    return not text.thread.gone and (not text.pending or text.author == call.grant.user)


def _find(call, kind, id):
    text = call.gh.nodes.get(f"{kind.prefix}_{id}")
    if not text or not _visible(call, text):
        raise Refusal
    return text


def _list(call, kind, shape):
    texts = [text for text in call.gh.nodes.values() if type(text) is kind and not (text.pending or text.thread.gone)]
    texts = call.since(texts)
    if call.gh.comment_lag:
        shown_until = call.gh.ago(seconds=call.gh.comment_lag)
        texts = [text for text in texts if text.updated_at <= shown_until]
    # Without `sort`, GitHub ignores `direction`.
    texts = call.ordered(texts, "created", "desc") if "sort" in call.query else sorted(texts, key=lambda text: text.id)
    return call.page(texts, shape)


def _review(call, number, id):
    review = _find(call, Review, id)
    if review.thread.number != number:
        raise Refusal
    return review


@route("GET /pulls/comments", "pull_requests")
def list_inline(call):
    return _list(call, Inline, call.shapes.inline)


@route("GET /pulls/comments/{id}", "pull_requests")
def get_inline(call, id):
    return call.shapes.inline(_find(call, Inline, id))


def _reviews_of(call, number):
    pull = call.gh.threads.get(number)
    if not isinstance(pull, Pull):
        raise Refusal
    return [review for review in pull.reviews if _visible(call, review)]


@route("GET /pulls/{number}/comments", "pull_requests")
def list_pull_comments(call, number):
    comments = [comment for review in _reviews_of(call, number) if not review.pending for comment in review.comments]
    return call.page(call.ordered(call.since(comments), "created", "asc"), call.shapes.inline)


@route("GET /pulls/{number}/reviews", "pull_requests")
def list_reviews(call, number):
    return call.page(_reviews_of(call, number), call.shapes.review)


@route("GET /pulls/{number}/reviews/{id}", "pull_requests")
def get_review(call, number, id):
    return call.shapes.review(_review(call, number, id))


@route("GET /pulls/{number}/reviews/{id}/comments", "pull_requests")
def list_review_comments(call, number, id):
    return call.page(_review(call, number, id).comments, call.shapes.inline)


@route("GET /issues/comments", EITHER)
def list_comments(call):
    return _list(call, Comment, call.shapes.comment)


@route("GET /issues/comments/{id}", EITHER)
def get_comment(call, id):
    return call.shapes.comment(_find(call, Comment, id))


@route("PATCH /issues/comments/{id}", EITHER)
def update_comment(call, id):
    comment, (body,) = _find(call, Comment, id), call.need("body")
    call.require(comment.thread.scope)
    if not call.grant.can_triage and comment.author != call.grant.user:
        raise Refusal(403, "Must have admin rights to Repository.")
    check_body("IssueComment", body)
    return call.shapes.comment(call.gh.edit(comment, body, call.grant.user))


@route("POST /issues/comments/{id}/reactions", EITHER)
def create_reaction(call, id):
    comment, (content,), user = _find(call, Comment, id), call.need("content"), call.grant.user
    call.require(comment.thread.scope)
    if content not in REACTIONS:
        raise invalid("Reaction", "content", "invalid")
    if comment.thread.locked:
        raise Refusal(403, "Issue is locked.")
    status = 200 if (content, user) in comment.reactions else 201
    call.gh.react(comment, content, user)
    shape = {"id": id, "node_id": f"REA_{id}", "content": content, "created_at": stamp(call.gh.now)}
    return Response(status, {**shape, "user": call.shapes.user(user)})


@route("GET /issues/{number}/comments", EITHER)
def list_thread_comments(call, number):
    return call.page(call.since(find_thread(call, number, "/comments").comments), call.shapes.comment)


@route("POST /issues/{number}/comments", EITHER)
def create_comment(call, number):
    thread, (body,) = find_thread(call, number, "/comments"), call.need("body")
    if thread.locked:
        raise Refusal(403, "Unable to create comment because issue is locked.")
    check_body("IssueComment", body)
    return call.shapes.comment(call.gh.comment(thread, body, call.grant.user))
