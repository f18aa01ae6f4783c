-- The limits of Tiled's maps. See lua/specs/limits.lua.
local t, page = ...
local limit = page("tilemaps")

local written = 0

local function refused(part, attributes, elements)
    written = written + 1
    t.write(("resources/maps/m%d.tmx"):format(written),
        ('<map orientation="orthogonal" tilewidth="1" tileheight="1" %s>%s</map>'):format(attributes, elements))
    t.complains(part, Assets.Preload, "map", "m" .. written)
end

local SMALL, INFINITE = 'width="1" height="1"', 'width="1" height="1" infinite="1"'
local TILES = [[<tileset firstgid="1" name="a" tilewidth="1" tileheight="1" tilecount="1048576" columns="1024">
    <image source="a.png" width="1024" height="1024"/></tileset>]]

local function chunks(text)
    return TILES .. '<layer name="a" width="1" height="1"><data encoding="csv">' .. text .. "</data></layer>"
end

limit("Cells", "67,108,864", function()
    refused("limit of 67108864", 'width="8192" height="8193"',
        '<layer name="a" width="8192" height="8193"><data encoding="csv">0</data></layer>')
end)

limit("Cells", "524,288 areas of 16 x 16", "dear", function()
    refused("more than 524288 areas of 16 x 16", INFINITE, chunks(t.joined(524289, function(index)
        return ('<chunk x="%d" y="0" width="1" height="1">1</chunk>'):format(16 * index)
    end)))
end)

limit("Different tiles", "1,048,576", "dear", function()
    local layer = '<layer name="a" width="1024" height="513"><data encoding="csv">' .. t.joined(1024 * 513, "%d", ",")
        .. "</data></layer>"
    refused("more than 1048576 different tiles", 'width="1024" height="513"', TILES .. layer .. layer)
end)

limit("Layers", "4,096", function()
    refused("more than 4096 layers", SMALL, ("<objectgroup/>"):rep(4097))
    refused("more than 4096 tilesets", SMALL, t.joined(4097, '<tileset firstgid="%d" source="a.tsx"/>'))
end)

limit("Objects", "1,000,000", "dear", function()
    refused("more than 1000000 objects", SMALL, "<objectgroup>" .. ("<object/>"):rep(1000001) .. "</objectgroup>")
end)

limit("Points of a solid", "1,024", function()
    t.write("resources/maps/a.tmx", ([[<map orientation="orthogonal" tilewidth="1" tileheight="1" width="1" height="1">
        <objectgroup><properties><property name="solid" type="bool" value="true"/></properties>
        <object id="1"><polygon points="%s"/></object></objectgroup></map>]]):format(
        t.joined(1025, function(index) return index .. "," .. index * index end, " ")))
    t.spawn("map", '"Tilemap": {"map": "a"}')
    t.spawn("ball", '"Collider": {}')
    t.step(2)
    t.contains(t.log(), "more than 1024 points")
end)

limit("Large solid shapes", "65,536 areas of 16 x 16", function()
    t.write("resources/maps/a.tmx", [[<map orientation="orthogonal" tilewidth="1" tileheight="1" width="1" height="1">
        <objectgroup><properties><property name="solid" type="bool" value="true"/></properties>
        <object id="1" width="4097" height="4097"/><object id="2" width="1e9" height="1e9"/></objectgroup></map>]])
    t.spawn("map", '"Tilemap": {"map": "a"}')
    t.spawn("zone", '"Collider": {"size": [1e6, 1e6], "trigger": true}')
    t.step(2)
    t.contains(t.log(), "more than 65536 areas")
end)

limit("A chunk's column", "469,762,048 from 0", function()
    refused("469762048", INFINITE, chunks('<chunk x="469762049" y="0" width="1" height="1">1</chunk>'))
end)
