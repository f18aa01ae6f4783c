// The ecs_* rows in EnTT, with its default 32-bit entities.
#ifdef BENCH_ENTT

extern "C" {
#include "ecs.h"
}

#include <entt/entity/registry.hpp>
#include <vector>

namespace
{

struct crowd {
    entt::registry registry;
    std::vector<entt::entity> entities;

    explicit crowd(int size) : entities(static_cast<size_t>(size), entt::entity{entt::null})
    {
    }

    void fill()
    {
        int index = 0;
        for (entt::entity& entity : entities) {
            entity = registry.create();
            registry.emplace<position>(entity, position_of(index));
            registry.emplace<velocity>(entity, velocity_of(index++));
        }
    }

    measurement close(double value, double result)
    {
        for (auto [entity, place, speed] : registry.view<position, velocity>(entt::exclude<health>).each()) {
            result += static_cast<double>(place.x) + place.y + place.z + speed.y;
        }
        return {value, result};
    }
};

} // namespace

measurement entt_create(int size)
{
    crowd self(size);
    double start = start_afresh();
    self.fill();
    return self.close(nanoseconds_each(start, size), 0);
}

measurement entt_memory(int size)
{
    crowd self(size);
    double before = resident_bytes();
    self.fill();
    return self.close((resident_bytes() - before) / size, 0);
}

measurement entt_get(int size)
{
    crowd self(size);
    self.fill();
    shuffle(self.entities.data(), size, sizeof(entt::entity));
    int64_t sum = 0;
    double start = start_afresh();
    for (entt::entity entity : self.entities) {
        sum += static_cast<int64_t>(self.registry.get<position>(entity).x);
    }
    return self.close(nanoseconds_each(start, size), static_cast<double>(sum));
}

measurement entt_add_remove(int size)
{
    crowd self(size);
    self.fill();
    double start = start_afresh();
    int32_t points = 0;
    for (entt::entity entity : self.entities) {
        self.registry.emplace<health>(entity, points++);
    }
    size_t added = self.registry.view<health>().size();
    for (entt::entity entity : self.entities) {
        self.registry.remove<health>(entity);
    }
    return self.close(nanoseconds_each(start, size), static_cast<double>(added));
}

measurement entt_destroy(int size)
{
    crowd self(size);
    self.fill();
    double start = start_afresh();
    for (entt::entity entity : self.entities) {
        self.registry.destroy(entity);
    }
    return self.close(nanoseconds_each(start, size), 0);
}

#endif
