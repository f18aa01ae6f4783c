-- The part of Test that starts other games beside a case's own, and runs things on them.
local Test, host, parcels, case = ...
local tick, fail, expect, whole, prefix = case.tick, case.fail, case.expect, case.whole, case.prefix
local pairs, setmetatable, tostring, type = pairs, setmetatable, tostring, type
local get_port, start_hosting = Net.GetPort, Net.Host

--: class Peer -- Another copy of the game, which a case has started.
--: Peer.[string]: function
--:     -- Each function of `Test` that is not about peers, cases or recordings, done there.
local Peer = { is_peer = true }
local numbers = setmetatable({}, { __mode = "k" })
Peer.__index = Peer

local function number_of(peer)
    case.need_own_game()
    return numbers[peer] or fail("a peer's functions take a colon, as in peer:Run(...)")
end

--: Peer:Run(body: function|string, ...: any): (...: any)
--:     -- Calls a function there, or runs a text, and returns its results.
function Peer:Run(body, ...)
    local number = number_of(self)
    if type(body) ~= "string" then
        expect("function", body, "what a peer runs")
    end
    local results = host.run_on_peer(number, parcels().wrap("an argument", body, ...))
    while results == true do
        tick()
        results = host.run_on_peer(number)
    end
    if results then
        return parcels().unwrap(results)
    end
end

--: Peer:Leave() -- Calls `Net.Leave` there.
function Peer:Leave()
    self:Run("Net.Leave()")
end

--: Peer:CutOff() -- It is stepped no more, and says nothing, as if its machine had died.
function Peer:CutOff()
    host.cut_off(number_of(self))
end

-- Whatever else Test does, it does on a peer.
setmetatable(Peer, {
    __index = function(_, name)
        return Test[name] and function(peer, ...)
            return Peer.Run(peer, Test[name], ...)
        end
    end,
})

local function add_peer(joins)
    case.need_own_game()
    local peer = setmetatable({}, Peer)
    numbers[peer] = host.add_peer(joins)
    return peer
end

--: Test.Host(options?: NetOptions) -- Makes the case's own game a server.
function Test.Host(options)
    local hosts, why = start_hosting(options)
    if not hosts then
        fail("%s", tostring(why))
    end
end

--: Test.Start(): Peer -- Starts a peer that is offline.
function Test.Start()
    return add_peer(false)
end

--: Test.Join(options?: NetOptions): Peer -- Starts a client, and steps until it is in or has been refused.
function Test.Join(options)
    local settings = { port = get_port() }
    for name, value in pairs(expect("table", options or {}, "the options")) do
        settings[name] = value
    end
    local peer = add_peer(true)
    peer:Run("assert(Net.Join(...))", settings)
    while peer:Run("Net.GetRole()") == "joining" do
        tick()
    end
    return peer
end

--: Test.Sync(limit?: integer, message?: string): integer
--:     -- Steps until every client has what the server has, and returns how many ticks that took.
function Test.Sync(limit, message)
    case.need_own_game()
    limit = whole(limit or 300, "the limit", 0)
    for ticks = 0, limit do
        local difference = host.find_disagreement()
        if not difference then
            return ticks
        elseif ticks == limit then
            fail("%safter %d ticks, %s", prefix(message), limit, difference)
        end
        tick()
    end
end
