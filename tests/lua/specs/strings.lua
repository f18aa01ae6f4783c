-- String tables.
local t = ...

local function tables()
    t.write(
        "resources/strings/en.json",
        [[{"$name": "English", "menu": {"play": "Play", "quit": "Quit", "bus": "Bus"}, "tips": ["Run", "Hide"],
           "hello": "{who} has {1} {of} {not one}", "players": {"one": "P1", "two": "P2"},
           "coins": {"zero": "no coins", "one": "a coin", "other": "{count} coins"}}]]
    )
    t.write(
        "resources/strings/pt.json",
        '\u{FEFF}{"$name": "Português", // as Notepad saves it\r\n"menu": {"play": "Jogar", "bus": "Autocarro",}}'
    )
    t.write("resources/strings/pt_BR.JSON", '{"menu.bus": "Ônibus", "menu.quit": null}')
    t.write(
        "resources/strings/ru.json",
        '{"coins": {"one": "{count} монета", "few": "{count} монеты", "many": "{count} монет", "other": "?"}}'
    )
    t.write("resources/strings/zh-Hans.json", "{}")
    t.write("resources/strings/zh-Hant.json", "{}")
end

t.case("a string falls back to the parent language, and then to the default one", function()
    tables()
    t.equal(Strings.GetLanguage(), "en")
    t.equal(Strings.SetLanguage("PT-br"), true)
    t.equal(Strings.GetLanguage(), "pt_BR")
    t.equal(Strings.Get("menu.bus") .. Strings.Get("menu.play") .. Strings.Get("menu.quit"), "ÔnibusJogarQuit")
    t.equal(Strings.Get("tips.2") .. Strings.Get("players.two"), "HideP2")
end)

t.case("the closest language is taken, and a change is an event", function()
    tables()
    local heard = {}
    Event.Subscribe("LanguageChanged", {}, function(_, event)
        heard[#heard + 1] = event.language
    end)
    t.step()
    for _, code in ipairs({ "pt-AO", "pt", "ru_RU.UTF-8", "zh-TW", "zh" }) do
        t.equal(Strings.SetLanguage(code), true)
    end
    t.equal(Strings.SetLanguage("rus"), false)
    t.contains(t.log(), 'did you mean "ru"?')
    t.step()
    t.equal(table.concat(heard, " "), "pt ru zh-Hant zh-Hans en")
end)

t.case("languages are listed with their own names", function()
    tables()
    local names = {}
    for i, language in ipairs(Strings.GetLanguages()) do
        names[i] = language.code .. "=" .. language.name
    end
    t.equal(table.concat(names, " ", 1, 3), "en=English pt=Português pt_BR=pt_BR")
    t.equal(#names, 6)
end)

t.case("values fill placeholders, once", function()
    tables()
    t.equal(Strings.Get("hello", { who = "{of}", 2.5, of = true }), "{of} has 2.5 true {not one}")
    t.equal(Strings.Get("hello", { who = 3.0, math.maxinteger }), "3 has 9223372036854775807 {of} {not one}")
    t.contains(t.log(), "has {of}, and was given no value")
    t.equal(Strings.Get("hello"), "{who} has {1} {of} {not one}")
end)

t.case("the count picks a form by the rules of the string's own language", function()
    tables()
    local function coins(...)
        local texts = {}
        for i, count in ipairs({ ... }) do
            texts[i] = Strings.Get("coins", { count = count })
        end
        return table.concat(texts, ", ")
    end
    t.equal(coins(0, 1, 1.0, "1.0", 21), "no coins, a coin, a coin, 1.0 coins, 21 coins")
    Strings.SetLanguage("ru")
    t.equal(coins(0, 21, 22, 12, 1.5), "0 монет, 21 монета, 22 монеты, 12 монет, ?")
    Strings.SetLanguage("zh")
    t.equal(coins(1), "a coin")
end)

t.case("a missing key shows as itself, with one warning", function()
    tables()
    t.equal(Strings.Has("menu.paly"), false)
    t.equal(Strings.Has("coins.one"), true)
    t.equal(Strings.Get("menu.paly"), "menu.paly")
    t.contains(t.log(), 'no string "menu.paly" in resources/strings/en.json; did you mean "menu.play"?')
    Strings.Get("menu.paly", {})
    t.equal(t.log(), "")
end)

t.case("an edited table takes effect, and a broken one leaves the old in use", function()
    tables()
    t.equal(Strings.Get("menu.play"), "Play")
    t.write("resources/strings/en.json", '{"menu": {"play": "Begin"}}')
    t.write("resources/strings/de.json", "{}")
    t.step(15)
    t.equal(Strings.Get("menu.play"), "Begin")
    t.equal(Strings.GetLanguages()[1].code, "de")
    t.write("resources/strings/en.json", '{\n"menu": ')
    t.step(15)
    t.contains(t.log(), "resources/strings/en.json:2:")
    t.equal(Strings.Get("menu.play"), "Begin")
end)

t.case("a project without tables has no language", function()
    t.equal(Strings.GetLanguage(), "")
    t.equal(Strings.GetPreferredLanguage(), "")
    t.equal(#Strings.GetLanguages(), 0)
end)
