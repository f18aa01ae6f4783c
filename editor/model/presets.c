#include "model/presets.h"

#define CENTERED "\"Layout\": {\"preset\": \"center\"}"
#define WIDE "\"Layout\": {\"preset\": \"center\", \"size\": [200, 0]}"
#define BOX "\"Layout\": {\"preset\": \"center\", \"size\": [240, 160]}"

const ed_preset ed_presets[] = {
    {"Actor", "Empty"},
    {"Manager", "No transform", .transform = "null"},
    {"Sprite", "2D", "Sprite"},
    {"Rectangle", "2D", "Shape"},
    {"Circle", "2D", "Shape", "\"kind\": \"circle\""},
    {"Label", "2D", "Label", "\"text\": \"Label\""},
    {"Camera 2D", "2D", "Camera2D"},
    {"Particles", "2D", "ParticleSystem"},
    {"Box", "3D", "MeshRenderer", "\"mesh\": \"box\""},
    {"Sphere", "3D", "MeshRenderer", "\"mesh\": \"sphere\""},
    {"Capsule", "3D", "MeshRenderer", "\"mesh\": \"capsule\""},
    {"Cylinder", "3D", "MeshRenderer", "\"mesh\": \"cylinder\""},
    {"Plane", "3D", "MeshRenderer", "\"mesh\": \"plane\", \"size\": [10, 0, 10]"},
    {"Camera 3D", "3D", "Camera3D", .transform = "{\"position\": [0, 2, 6], \"rotation\": [-15, 0, 0]}"},
    {"Sunlight", "3D", "Light", .transform = "{\"position\": [0, 4, 0], \"rotation\": [-50, 30, 0]}"},
    {"Point Light", "3D", "Light", "\"kind\": \"point\"", .transform = "{\"position\": [0, 2, 0]}"},
    {"Spot Light", "3D", "Light", "\"kind\": \"spot\"",
     .transform = "{\"position\": [0, 3, 0], \"rotation\": [-90, 0, 0]}"},
    {"Sky", "3D", "Sky"},
    {"Panel", "UI", "Panel", "\"title\": \"Panel\"", BOX ", \"Container\": {}"},
    {"Column", "UI", "Container", NULL, CENTERED},
    {"Row", "UI", "Container", "\"kind\": \"row\"", CENTERED},
    {"Text", "UI", "Label", "\"text\": \"Text\"", CENTERED},
    {"Picture", "UI", "Picture", NULL, BOX},
    {"Button", "UI", "Button", "\"text\": \"Button\"", CENTERED},
    {"Checkbox", "UI", "Checkbox", "\"text\": \"Checkbox\"", CENTERED},
    {"Slider", "UI", "Slider", NULL, WIDE},
    {"Dropdown", "UI", "Dropdown", "\"options\": [\"One\", \"Two\"]", CENTERED},
    {"Text Edit", "UI", "TextEdit", NULL, WIDE},
    {"Progress Bar", "UI", "Progressbar", "\"value\": 0.5", WIDE},
    {"Sound", "Other", "AudioSource"},
    {"Timer", "Other", "Timer"},
    {0},
};

ed_actor* ed_preset_add(ed_scene* scene, ed_spot spot, const ed_preset* preset)
{
    pni_buffer text = {0};
    pni_buffer_print(&text, "{\"name\": \"%s\"", preset->name);
    // Only an actor with a transform can have a parent.
    bool has_parent = spot.parent || scene->document->kind == ED_TEMPLATE;
    if (preset->transform && !(has_parent && strcmp(preset->transform, "null") == 0)) {
        pni_buffer_print(&text, ", \"transform\": %s", preset->transform);
    }
    if (preset->type_name) {
        pni_buffer_print(&text, ", \"components\": {\"%s\": {%s}, %s}", preset->type_name,
                         preset->fields ? preset->fields : "", preset->others ? preset->others : "");
    }
    pni_buffer_print(&text, "}");
    pni_document entry;
    ed_actor* actor = NULL;
    if (pni_json_parse(text.items, text.count, &entry, &(pn_error){0})) {
        actor = ed_actor_add(scene, spot, &entry.root);
        pni_document_free(&entry);
    }
    free(text.items);
    return actor;
}

ed_actor* ed_instance_add(ed_scene* scene, ed_spot spot, const char* template_name)
{
    pni_values members = {0};
    pni_values_put(&members, "name", pni_value_text(template_name));
    pni_values_put(&members, "template", pni_value_text(template_name));
    ed_actor* actor =
        ed_actor_add(scene, spot, &(pni_value){PNI_OBJECT, .items = members.items, .count = members.count});
    free(members.items);
    return actor;
}
