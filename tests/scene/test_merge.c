// Scenes are written here with ' for ", and a merge's two outcomes are read from its marked text.
#include "scene/merge.h"

#include "base/numbers.h"
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>

static pni_document parse(const char* text)
{
    char* json = pni_copy_text(text);
    for (char* quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    pni_document document;
    pn_error error;
    if (!pni_json_parse(json, strlen(json), &document, &error)) {
        fail_msg("line %d: %s\n%s", error.line, error.message, json);
    }
    free(json);
    return document;
}

// What a person gets by keeping this side of every conflict.
static pni_document keep(const char* marked, pni_side side)
{
    pni_buffer kept = {0};
    pni_side within = PNI_BASE;
    for (const char* line = marked; *line; line += strcspn(line, "\n") + 1) {
        if (strchr("<=>", *line)) {
            within = *line == '<' ? PNI_OURS : *line == '=' ? PNI_THEIRS : PNI_BASE;
        } else if (within == PNI_BASE || within == side) {
            pni_buffer_add(&kept, line, strcspn(line, "\n") + 1);
        }
    }
    pni_bytes text = pni_buffer_finish(&kept);
    pni_document document = parse(text.data);
    free(text.data);
    return document;
}

typedef struct outcome {
    pni_document keeping[PNI_SIDES]; // but for the base
    char conflicts[512];
} outcome;

static outcome merge(const char* base, const char* ours, const char* theirs)
{
    pni_document sides[] = {parse(base), parse(ours), parse(theirs)};
    pni_merged merged;
    pn_error error;
    if (!pni_merge((const pni_value* const[]){&sides[0].root, &sides[1].root, &sides[2].root},
                   (const char* const[]){"base", "ours", "theirs"}, &merged, &error)) {
        fail_msg("%s: %s\n%s\n%s\n%s", error.file, error.message, base, ours, theirs);
    }
    pni_bytes text = pni_json_format(&merged.root);
    outcome result = {{{{0}}, keep(text.data, PNI_OURS), keep(text.data, PNI_THEIRS)}};
    for (size_t i = 0; i < merged.conflicts.count; i++) {
        size_t used = strlen(result.conflicts);
        snprintf(result.conflicts + used, sizeof result.conflicts - used, "%s\n", merged.conflicts.items[i]);
    }
    assert_int_equal(strstr(text.data, "<<<<<<<") != NULL, merged.conflicts.count > 0);
    free(text.data);
    pni_merged_free(&merged);
    for (pni_side side = 0; side < PNI_SIDES; side++) {
        pni_document_free(&sides[side]);
    }
    return result;
}

static void free_outcome(outcome* result)
{
    pni_document_free(&result->keeping[PNI_OURS]);
    pni_document_free(&result->keeping[PNI_THEIRS]);
}

static void assert_is(const pni_document* actual, const char* text)
{
    pni_document expected = parse(text);
    if (!pni_value_equal(&actual->root, &expected.root)) {
        fail_msg("%s\nis not\n%s", pni_json_write(&actual->root), text);
    }
    pni_document_free(&expected);
}

static void assert_merges(const char* base, const char* ours, const char* theirs, const char* expected)
{
    outcome result = merge(base, ours, theirs);
    assert_string_equal(result.conflicts, "");
    assert_is(&result.keeping[PNI_OURS], expected);
    free_outcome(&result);
}

// The sides differ in nothing else, so keeping one gives that version back.
static void assert_conflict(const char* base, const char* ours, const char* theirs, const char* message)
{
    outcome result = merge(base, ours, theirs);
    assert_contains(result.conflicts, message);
    assert_is(&result.keeping[PNI_OURS], ours);
    assert_is(&result.keeping[PNI_THEIRS], theirs);
    free_outcome(&result);
}

#define SCENE(actors) "{'actors': [" actors "]}"

static void different_fields_and_new_actors_never_conflict(void** state)
{
    (void)state;
    assert_merges(SCENE("{'id': 'a', 'components': {'Odd': {'x': 1, 'y': 1, 'z': 1}}}"),
                  SCENE("{'id': 'a', 'components': {'Odd': {'x': 2, 'y': 1}}, 'transform': {'rotation': 9}}"),
                  SCENE("{'id': 'a', 'components': {'Odd': {'x': 1, 'y': 3, 'z': 1}}, 'mood': [1], "
                        "'transform': {'scale': [2, 2]}}"),
                  SCENE("{'id': 'a', 'components': {'Odd': {'x': 2, 'y': 3}}, 'mood': [1], "
                        "'transform': {'rotation': 9, 'scale': [2, 2]}}"));
    assert_merges(SCENE("{'id': 'a'}"), SCENE("{'id': 'b'}, {'id': 'a', 'children': [{'id': 'c'}]}"),
                  SCENE("{'id': 'a', 'children': [{'id': 'd'}]}, {'id': 'e'}"),
                  SCENE("{'id': 'b'}, {'id': 'a', 'children': [{'id': 'c'}, {'id': 'd'}]}, {'id': 'e'}"));
}

static void an_edit_follows_an_actor_that_has_moved(void** state)
{
    (void)state;
    assert_merges(SCENE("{'id': 'a'}, {'id': 'b'}"), SCENE("{'id': 'a', 'children': [{'id': 'b'}]}"),
                  SCENE("{'id': 'a'}, {'id': 'b', 'tag': 'x'}"),
                  SCENE("{'id': 'a', 'children': [{'id': 'b', 'tag': 'x'}]}"));
    assert_merges(
        SCENE("{'id': 'a'}, {'id': 'b'}, {'id': 'c'}"), SCENE("{'id': 'c'}, {'id': 'a'}, {'id': 'b'}"),
        SCENE("{'id': 'a'}, {'id': 'c', 'tag': 'x'}"), SCENE("{'id': 'c', 'tag': 'x'}, {'id': 'a'}"));
}

static void actors_without_ids_go_by_name(void** state)
{
    (void)state;
    assert_merges(
        SCENE("{'name': 'a'}, {'name': 'b'}"),
        SCENE("{'name': 'b', 'tag': 'x'}, {'name': 'enemy', 'tag': '1'}"),
        SCENE("{'name': 'a'}, {'id': 'k', 'name': 'b', 'enabled': false}, {'name': 'enemy'}"),
        SCENE("{'id': 'k', 'name': 'b', 'tag': 'x', 'enabled': false}, {'name': 'enemy', 'tag': '1'}, "
              "{'name': 'enemy'}"));
}

static void templates_and_overrides_merge_too(void** state)
{
    (void)state;
    assert_merges("{'template': 'T'}", "{'template': 'T', 'overrides': {'gun': {'tag': 'x'}, 'flag': null}}",
                  "{'template': 'T', 'overrides': {'gun': {'name': 'y'}}, 'children': [{'id': 'c'}]}",
                  "{'template': 'T', 'overrides': {'gun': {'tag': 'x', 'name': 'y'}, 'flag': null}, "
                  "'children': [{'id': 'c'}]}");
}

static void a_true_conflict_names_actor_and_field_and_keeps_both_sides(void** state)
{
    (void)state;
    assert_conflict(SCENE("{'id': 'a', 'name': 'ship', 'components': {'Gun': {'aim': [0, 0]}}}"),
                    SCENE("{'id': 'a', 'name': 'ship', 'components': {'Gun': {'aim': [1, 0]}}}"),
                    SCENE("{'id': 'a', 'name': 'ship', 'components': {'Gun': {'aim': [0, 1]}}}"),
                    "actor \"ship\" (id a): components.Gun.aim: ours has [1,0], and theirs has [0,1]");
    assert_conflict(SCENE("{'id': 'a', 'children': [{'id': 'b'}]}"), SCENE(""),
                    SCENE("{'id': 'a', 'children': [{'id': 'b', 'tag': 'x'}]}"),
                    "actor (id b): tag: theirs changes it, and ours deletes the actor");
    assert_conflict(SCENE("{'id': 'a', 'components': {'Gun': {'x': 1}}}"),
                    SCENE("{'id': 'a', 'components': {'Gun': {'x': 2}}}"), SCENE("{'id': 'a'}"),
                    "components.Gun: ours has {\"x\":2}, and theirs has nothing");
    assert_conflict(SCENE("{'id': 'a'}, {'id': 'b'}"), SCENE("{'id': 'a', 'children': [{'id': 'b'}]}"),
                    SCENE("{'id': 'b', 'children': [{'id': 'a'}]}"), "parent: a cycle");
    assert_conflict(SCENE("{'id': 'a'}"), SCENE("{'id': 'a', 'children': [{'id': 'b'}]}"), SCENE(""),
                    "actor (id b): parent: ours puts it under actor (id a), which theirs deletes");
    assert_conflict(SCENE("{'id': 'a', 'template': 'T'}"),
                    SCENE("{'id': 'a', 'template': 'T', 'overrides': {'gun': null}}"),
                    SCENE("{'id': 'a', 'template': 'T', 'overrides': {'gun': {'tag': 'x'}}}"),
                    "\"gun\" in actor (id a): tag");
}

// A model of a scene. Actor 0 is the top level, and each side adds actors of its own.

enum {
    SHARED = 9,
    ADDED = 3,
    ACTORS = SHARED + 2 * ADDED,
    FIELDS = 2,
};

typedef struct model_actor {
    int alive, parent, fields[FIELDS];
} model_actor;

typedef struct model {
    model_actor actors[ACTORS];
} model;

static bool lies_in(const model* scene, int actor, int root)
{
    while (actor != root && actor != 0) {
        actor = scene->actors[actor].parent;
    }
    return actor == root;
}

static int pick(uint64_t* random, const model* scene)
{
    int actor = (int)(pni_random(random) % ACTORS);
    return scene->actors[actor].alive ? actor : 0;
}

static model edited(uint64_t* random, model scene, int first_new)
{
    for (int step = 0; step < ADDED; step++) {
        int actor = pick(random, &scene);
        int other = pick(random, &scene);
        uint64_t choice = pni_random(random) % 6;
        if (choice == 0 || actor == 0) {
            scene.actors[first_new + step] = (model_actor){true, other, {0}};
        } else if (choice == 1) {
            model before = scene;
            for (int i = 1; i < ACTORS; i++) {
                scene.actors[i] = lies_in(&before, i, actor) ? (model_actor){0} : scene.actors[i];
            }
        } else if (choice <= 3 && !lies_in(&scene, other, actor)) {
            scene.actors[actor].parent = other;
        } else {
            scene.actors[actor].fields[choice % FIELDS] = (int)(pni_random(random) % 3);
        }
    }
    return scene;
}

static void write_children(FILE* file, const model* scene, int parent)
{
    for (int i = 1; i < ACTORS; i++) {
        const model_actor* actor = &scene->actors[i];
        if (actor->alive && actor->parent == parent) {
            fprintf(file, "{'id': '%d', 'components': {'C': {'a': %d, 'b': %d}}, 'children': [", i,
                    actor->fields[0], actor->fields[1]);
            write_children(file, scene, i);
            fputs("]},", file);
        }
    }
}

static char* text_of(const model* scene)
{
    pni_bytes text;
    FILE* file = open_memstream(&text.data, &text.size);
    fputs("{'actors': [", file);
    write_children(file, scene, 0);
    fputs("]}", file);
    fclose(file);
    return text.data;
}

static void read_children(const pni_value* list, int parent, model* scene)
{
    for (size_t i = 0; list && i < list->count; i++) {
        const pni_value* entry = &list->items[i];
        int id = (int)strtol(pni_value_member(entry, "id")->string, NULL, 10);
        const pni_value* fields = pni_value_member(pni_value_member(entry, "components"), "C");
        assert_false(scene->actors[id].alive);
        scene->actors[id] = (model_actor){
            true,
            parent,
            {(int)pni_value_member(fields, "a")->integer, (int)pni_value_member(fields, "b")->integer}};
        read_children(pni_value_member(entry, "children"), id, scene);
    }
}

static model model_of(const pni_document* document)
{
    model scene = {{{.alive = true}}};
    read_children(pni_value_member(&document->root, "actors"), 0, &scene);
    return scene;
}

static bool take_change(int* merged, int base, int ours, int theirs)
{
    *merged = ours == base ? theirs : ours;
    return ours == base || theirs == base || ours == theirs;
}

static bool merge_actor(model_actor* merged, model_actor base, model_actor ours, model_actor theirs)
{
    if (base.alive && (!ours.alive || !theirs.alive)) {
        model_actor kept = ours.alive ? ours : theirs;
        *merged = (model_actor){0};
        return !kept.alive || memcmp(&kept, &base, sizeof base) == 0;
    }
    bool clean = take_change(&merged->alive, base.alive, ours.alive, theirs.alive) &&
                 take_change(&merged->parent, base.parent, ours.parent, theirs.parent);
    for (int i = 0; i < FIELDS; i++) {
        clean &= take_change(&merged->fields[i], base.fields[i], ours.fields[i], theirs.fields[i]);
    }
    return clean;
}

// False if there is a conflict.
static bool merge_models(model* merged, const model sides[PNI_SIDES])
{
    bool clean = true;
    for (int i = 0; i < ACTORS; i++) {
        clean &= merge_actor(&merged->actors[i], sides[0].actors[i], sides[1].actors[i], sides[2].actors[i]);
    }
    for (int i = 1; clean && i < ACTORS; i++) {
        int above = merged->actors[i].alive ? i : 0;
        for (int step = 0; step < ACTORS && merged->actors[above].alive; step++) {
            above = merged->actors[above].parent;
        }
        clean = above == 0;
    }
    return clean;
}

// Whatever a side did to an actor that it still has is there when that side is kept.
static void assert_has_work(const model* kept, const model* base, const model* side)
{
    for (int i = 1; i < ACTORS; i++) {
        const model_actor* before = &base->actors[i];
        const model_actor* after = &side->actors[i];
        if (after->alive && memcmp(after, before, sizeof *after) != 0) {
            assert_true(kept->actors[i].alive);
            assert_true(after->parent == before->parent || kept->actors[i].parent == after->parent);
            for (int f = 0; f < FIELDS; f++) {
                assert_true(after->fields[f] == before->fields[f] ||
                            kept->actors[i].fields[f] == after->fields[f]);
            }
        }
    }
}

static void random_edits_merge_as_a_model_says(void** state)
{
    (void)state;
    int clean_merges = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        uint64_t random = seed;
        model sides[PNI_SIDES] = {0};
        for (int i = 0; i < SHARED; i++) {
            sides[PNI_BASE].actors[i] = (model_actor){true, pick(&random, &sides[PNI_BASE]), {0}};
        }
        sides[PNI_OURS] = edited(&random, sides[PNI_BASE], SHARED);
        sides[PNI_THEIRS] = edited(&random, sides[PNI_BASE], SHARED + ADDED);
        char* texts[] = {text_of(&sides[0]), text_of(&sides[1]), text_of(&sides[2])};
        outcome result = merge(texts[0], texts[1], texts[2]);

        model expected = {0};
        bool clean = merge_models(&expected, sides);
        if (clean != !result.conflicts[0]) {
            fail_msg("seed %d: %s\n%s\n%s\n%s", (int)seed, result.conflicts, texts[0], texts[1], texts[2]);
        }
        clean_merges += clean;
        for (pni_side side = PNI_OURS; side < PNI_SIDES; side++) {
            model kept = model_of(&result.keeping[side]);
            assert_true(!clean || memcmp(&kept, &expected, sizeof kept) == 0);
            assert_has_work(&kept, &sides[PNI_BASE], &sides[side]);
        }
        free_outcome(&result);
        for (pni_side side = 0; side < PNI_SIDES; side++) {
            free(texts[side]);
        }
    }
    assert_in_range(clean_merges, 1000, 3700);
}

static void twins_are_told_apart_by_their_places(void** state)
{
    (void)state;
    assert_merges(SCENE("{'name': 'w'}, {'name': 'w'}"), SCENE("{'name': 'w', 'tag': 'x'}, {'name': 'w'}"),
                  SCENE("{'name': 'w'}, {'name': 'w', 'tag': 'y'}"),
                  SCENE("{'name': 'w', 'tag': 'x'}, {'name': 'w', 'tag': 'y'}"));
    assert_merges(
        SCENE("{'name': 'w'}, {'name': 'w'}, {'name': 'w'}"),
        SCENE("{'name': 'new'}, {'name': 'w', 'tag': 'x'}, {'name': 'w'}, {'name': 'w'}"),
        SCENE("{'name': 'w'}, {'name': 'w'}, {'name': 'w', 'tag': 'y'}"),
        SCENE("{'name': 'new'}, {'name': 'w', 'tag': 'x'}, {'name': 'w'}, {'name': 'w', 'tag': 'y'}"));
}

static void two_new_actors_with_one_id_are_not_fused(void** state)
{
    (void)state;
    const char* orc = SCENE("{'id': 'e', 'template': 'Orc'}");
    assert_conflict(SCENE(""), orc, SCENE("{'id': 'e', 'name': 'chest'}"),
                    "both sides add an actor with this id");
    assert_merges(SCENE(""), orc, orc, orc);
}

#define SAVED(rest) "{'version': 1, 'actors': [{'id': 'a', 'template': 'T'" rest "}]}"

static void reverting_the_last_override_is_no_deletion(void** state)
{
    (void)state;
    assert_merges(SAVED(", 'components': {'R': {'d': 1}}"), SAVED(""),
                  SAVED(", 'components': {'R': {'d': 1, 'e': 2}}"), SAVED(", 'components': {'R': {'e': 2}}"));
    assert_conflict(SAVED(", 'components': {'R': {'type': 'R'}}"), SAVED(""),
                    SAVED(", 'components': {'R': {'type': 'R', 'e': 2}}"), "components.R: ours has nothing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(different_fields_and_new_actors_never_conflict),
        cmocka_unit_test(an_edit_follows_an_actor_that_has_moved),
        cmocka_unit_test(actors_without_ids_go_by_name),
        cmocka_unit_test(templates_and_overrides_merge_too),
        cmocka_unit_test(a_true_conflict_names_actor_and_field_and_keeps_both_sides),
        cmocka_unit_test(random_edits_merge_as_a_model_says),
        cmocka_unit_test(twins_are_told_apart_by_their_places),
        cmocka_unit_test(two_new_actors_with_one_id_are_not_fused),
        cmocka_unit_test(reverting_the_last_override_is_no_deletion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
