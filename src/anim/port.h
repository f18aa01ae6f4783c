// A *port* is a field that has been looked up once, to be read and written in each tick. Its *subject* has
// the field: a component or a resource that is a C struct, or a table of a script.
#pragma once

#include "anim/amount.h"
#include "scene/stage.h"

typedef struct pni_subject {
    const pn_type* type; ///< NULL for a table.
    pn_entity holder;    ///< Of the struct. Null for a resource.
    pn_entity actor;     ///< It ends with this entity, if there is one.
    uint64_t part;       ///< And with the part whose serial is one less than this, unless it is 0.
    int table;           ///< The script host's handle.
} pni_subject;

typedef struct pni_port {
    pni_subject subject;
    const pn_field* field; ///< Of a struct.
    const pn_field* list;  ///< If the field is that of a plain item: the list, and its place there.
    size_t item;
    const char* name;     ///< Borrowed.
    uint8_t first, count; ///< The axes of the field that it covers.
    uint8_t kind;         ///< A pni_amount_kind.
} pni_port;

/// How ports reach the tables of scripts. Any of it may run a script.
typedef struct pni_tables {
    void* context;

    /// The text of words is not read. `owner` is what an error calls the table.
    bool (*read)(void* context, int table, const char* name, const char* owner, pni_amount* amount,
                 pn_error* error);

    /// False if the field can no longer take the amount.
    bool (*write)(void* context, int table, const char* name, const pni_amount* amount, unsigned axes);
    void (*release)(void* context, int handle);
} pni_tables;

/// All NULL in a world without scripts.
pni_tables* pni_tables_of(const pn_world* world);

/// The seconds that this tick lasts for what belongs to the actor, which may be null.
double pni_seconds_for(const pn_world* world, pn_entity actor, bool unscaled);

pni_subject pni_subject_of_struct(const pn_world* world, pn_entity holder, const pn_type* type);
pni_subject pni_subject_of_part(const pni_part* part);

/// The entity's component with this key, or else its first of this type. "" is the transform.
bool pni_subject_find(const pn_world* world, pn_entity entity, const char* component, pni_subject* subject,
                      pn_error* error);

/// NULL unless the subject is a part that is still there.
const pni_part* pni_subject_part(const pn_world* world, const pni_subject* subject);
bool pni_subject_alive(const pn_world* world, const pni_subject* subject);

/// `name` is a field's; "field.x" is one axis or channel, and "field.1" the first item of a plain list. In a
/// table, dots also lead into other tables.
bool pni_port_open(pn_world* world, const pni_subject* subject, const char* name, pni_port* port,
                   pn_error* error);

/// Whether the field is an angle or a rotation, for which there is a short way.
bool pni_port_is_rotation(const pni_port* port);

/// Whether the port can take an amount like this one. Two numbers for a vector of three narrow it to those.
bool pni_port_accept(pni_port* port, const pni_amount* amount, pn_error* error);

/// Gives an amount that was accepted all the port's axes. An `offset` adds nothing to those that it lacks.
pni_amount pni_port_spread(const pni_port* port, const pni_amount* amount, bool offset);

/// False if the subject or its field has gone. Words are not read.
bool pni_port_read(pn_world* world, const pni_port* port, pni_amount* amount);

/// Does all that a script's write does, but clamps without a warning. `axes` has a bit for each to write.
/// False if the subject or its field has gone.
bool pni_port_write(pn_world* world, const pni_port* port, const pni_amount* amount, unsigned axes);

/// Of two ports on one subject: the bits of the axes of `port` that are among these of `other`.
unsigned pni_port_overlap(const pni_port* port, const pni_port* other, unsigned other_axes);

/// The same for any two ports of one table that may overlap.
uint64_t pni_port_family(const pni_port* port);
