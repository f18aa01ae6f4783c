// From an actor to its state.
#include "net/net.h"

static void report_too_large(pni_net* net, pn_entity actor, const pni_net_kind* kind, const char* field)
{
    pn_log_at(net->world, PN_LOG_FAULT, NULL, 0,
              "\"%s\" of %s of actor \"%.64s\" is not replicated: it may have %d KiB, and be nested %d deep",
              field, kind->name, pn_actor_name(net->world, actor), PNI_MAX_FIELD_BYTES / 1024,
              PNI_MAX_NET_DEPTH);
}

static pni_piece* finish_struct(pni_net* net, pn_entity actor, const void* data, pni_piece* similar)
{
    const char* too_large = pni_draft_struct(&net->draft, data, &net->naming);
    if (too_large) {
        report_too_large(net, actor, net->draft.kind, too_large);
    }
    return pni_draft_finish(&net->draft, similar);
}

static void draft_value(pni_net* net, const pni_part* part, const pni_column* column, pni_arena* arena)
{
    const pni_script_host* host = &net->stage->host;
    pni_bit_writer* bytes = &net->draft.bytes;
    size_t start = pni_written(bytes);
    pni_value value;
    pn_error error;
    if (!host->read(host->context, part, column->name, arena, &value, &error)) {
        pn_log_at(net->world, PN_LOG_FAULT, part->kind->path, 0, "%s, so it is not replicated",
                  error.message);
    } else if (value.kind != PNI_NULL && (!pni_put_value(bytes, &value, &net->naming) ||
                                          pni_written(bytes) - start > PNI_MAX_FIELD_BYTES)) {
        report_too_large(net, part->actor, net->draft.kind, column->name);
        bytes->bits = 8 * start;
    }
    pni_put_padding(bytes);
    net->draft.words[column->word] = (uint32_t)(pni_written(bytes) - start);
}

pni_piece* pni_capture_part(pni_net* net, const pni_part* part, pni_net_kind* kind, const char* key,
                            bool exact, pni_piece* similar)
{
    pni_draft_begin(&net->draft, kind, key, exact, !kind->type || part->enabled);
    if (kind->type) {
        const void* data = pn_get(net->world, part->holder, kind->type);
        return data ? finish_struct(net, part->actor, data, similar) : NULL;
    }
    pni_arena arena = {0};
    for (size_t i = 0; i < kind->columns.count; i++) {
        draft_value(net, part, &kind->columns.items[i], &arena);
    }
    pni_arena_free(&arena);
    return pni_draft_finish(&net->draft, similar);
}

pni_piece* pni_capture_transform(pni_net* net, pn_entity actor, bool exact, pni_piece* similar)
{
    const pn_transform* transform = pn_get(net->world, actor, &pn_transform_type);
    pni_draft_begin(&net->draft, net->schema.kinds.items[PNI_TRANSFORM_KIND], "", exact, true);
    return transform ? finish_struct(net, actor, transform, similar) : NULL;
}

// A parent that peers cannot name, such as a bone of a model, is found from one that they can.
static void find_anchor(pni_net* net, pn_entity parent, pni_header* header)
{
    const int longest_path = 64;
    header->anchor = parent;
    for (int i = 0; header->anchor && !net->naming.name(net, header->anchor) && i < longest_path; i++) {
        char* path =
            pni_format("\n%s%s", pn_actor_name(net->world, header->anchor), header->path ? header->path : "");
        free(header->path);
        header->path = path;
        header->anchor = pn_actor_parent(net->world, header->anchor);
    }
}

static pni_piece* capture_header(pni_net* net, pn_entity entity, pni_header header, bool exact,
                                 pni_piece* similar)
{
    const pni_actor* actor = pni_actor_get(net->world, entity);
    const pn_transform* transform = pn_get(net->world, entity, &pn_transform_type);
    header.template_name = (char*)actor->template_name;
    header.name = (char*)pn_actor_name(net->world, entity);
    header.tag = actor->tag;
    header.disabled = actor->disabled;
    header.kept = actor->kept;
    header.owner = actor->owner;
    header.jumps = transform ? transform->internal.jumps : 0;
    find_anchor(net, actor->parent, &header);
    pni_draft_begin(&net->draft, net->schema.kinds.items[PNI_HEADER_KIND], "", exact, true);
    pni_piece* piece = finish_struct(net, entity, &header, similar);
    free(header.path);
    return piece;
}

// Its pieces are nearly always where they were.
static pni_piece* piece_like(const pni_state* similar, const pni_net_kind* kind, const char* key,
                             size_t place)
{
    bool is_there = similar && place < similar->count && similar->pieces[place]->kind == kind;
    return is_there ? similar->pieces[place] : pni_state_find(similar, kind, key, place);
}

pni_state* pni_capture_actor(pni_net* net, pn_entity entity, pni_header header, bool exact,
                             pni_state* similar)
{
    const pn_replicated* replicated = pni_replicated_of(net->world, entity);
    pni_piece* pieces[PNI_MAX_PIECES];
    size_t count = 0;
    if (!pni_is_ignored(replicated, pn_transform_type.name)) {
        pieces[count] =
            pni_capture_transform(net, entity, exact, similar ? pni_state_transform(similar) : NULL);
        count += pieces[count] != NULL;
    }
    pni_parts parts = pni_actor_get(net->world, entity)->parts;
    for (size_t i = 0; i < parts.count; i++) {
        const pni_part* part = parts.items[i];
        pni_net_kind* kind = pni_schema_kind(&net->schema, part->kind);
        if (!kind || part->removed ||
            (kind->type != &pn_replicated_type && pni_is_ignored(replicated, kind->name))) {
            continue;
        }
        if (count + 1 == PNI_MAX_PIECES) {
            pn_log_at(net->world, PN_LOG_FAULT, NULL, 0,
                      "only %d components of actor \"%.64s\" are replicated", PNI_MAX_PIECES - 2,
                      pn_actor_name(net->world, entity));
            break;
        }
        pieces[count] =
            pni_capture_part(net, part, kind, part->key, exact, piece_like(similar, kind, part->key, count));
        count += pieces[count] != NULL;
    }
    pieces[count] = capture_header(net, entity, header, exact, similar ? pni_state_header(similar) : NULL);
    return pni_state_make(pieces, count + 1, similar);
}
