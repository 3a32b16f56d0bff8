from django.urls import path

from games.services.matches import interruptions, lobby
from games.web.matches import actions, forms, page, rated, result, runs, tables
from games.web.matches.actions import action

# m/new/ and m/play/ come first, or they would be taken for codes.
urlpatterns = [
    path("tables/", tables.public_matches, name="tables"),
    path("m/new/", actions.new_match, name="new_table"),
    path("m/new/rated/", rated.new_table_rated, name="new_table_rated"),
    path("m/play/", actions.play_now, name="play_now"),
    path("tables/find/", actions.find_players, name="find_players"),
    path("m/<code>/keep-looking/", actions.keep_looking, name="keep_looking"),
    path("m/<code>/play-bots/", actions.play_bots, name="play_bots"),
    path("m/<code>/join/", actions.join, name="join"),
    path("m/<code>/rematch/", actions.rematch, name="rematch"),
    path("m/<code>/game/", actions.change_game, name="change_game"),
    path("m/<code>/start/", action(lobby.start), name="start"),
    path("m/<code>/bots/", action(lobby.add_bot, forms.AddBotForm), name="add_bot"),
    path("m/<code>/remove/", action(lobby.remove, forms.RemoveForm), name="remove"),
    path("m/<code>/let-back/", action(lobby.let_back, forms.LetBackForm), name="let_back"),
    path("m/<code>/seats/", action(lobby.set_size, forms.SizeForm), name="seats"),
    path("m/<code>/handicap/", action(lobby.set_handicap, forms.HandicapForm), name="handicap"),
    path("m/<code>/lock/", action(lobby.set_locked, forms.LockForm), name="lock"),
    path("m/<code>/step-back/", action(lobby.step_back), name="step_back"),
    path("m/<code>/leave/", action(interruptions.leave, forms.LeaveForm, in_class=True), name="leave"),
    path("m/<code>/give-up/", action(interruptions.give_up, forms.GiveUpForm, in_class=True), name="give_up"),
    path("m/<code>/end/", action(interruptions.end), name="end"),
    path("m/<code>/pause/", action(interruptions.pause), name="pause"),
    path("m/<code>/resume/", action(interruptions.resume), name="resume"),
    path("daily/", runs.daily, name="daily"),
    path("m/<code>/race/", runs.race, name="race"),
    path("m/<code>/drill/", runs.drill, name="drill"),
    path("m/<code>/", page.match_page, name="match"),
    path("m/<code>/screen/", page.match_page, {"screen": True}, name="screen"),
    path("m/<code>/result/", result.result, name="result"),
]
