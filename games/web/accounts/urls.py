from django.urls import path

from games.web.accounts import choosing_animals, own_account, profiles, recovery, rivals, signing_in

urlpatterns = [
    path("accounts/signup/", signing_in.sign_up, name="signup"),
    path("accounts/login/", signing_in.SignInView.as_view(), name="login"),
    path("accounts/logout/", signing_in.sign_out, name="logout"),
    path("accounts/next-player/", signing_in.next_player, name="next_player"),
    path("accounts/", own_account.account, name="account"),
    path("accounts/leaderboard/", own_account.join_leaderboard, name="join_leaderboard"),
    path("accounts/password_change/", own_account.change_password, name="password_change"),
    path("accounts/email/", own_account.change_email, name="change_email"),
    path("accounts/data.json", own_account.download, name="download_data"),
    path("accounts/delete/", own_account.delete, name="delete_account"),
    path("accounts/move/", own_account.move, name="move"),
    path("accounts/move/<token>/", own_account.move_here, name="move_here"),
    path("accounts/recovery-code/", recovery.recovery_code, name="recovery_code"),
    path("accounts/recover/", recovery.recover, name="recover"),
    path("accounts/password_reset/", recovery.reset_by_email, name="password_reset"),
    path("accounts/password_reset/done/", recovery.sent, name="password_reset_done"),
    path("accounts/reset/<uidb64>/<token>/", recovery.ResetConfirmView.as_view(), name="password_reset_confirm"),
    path("animal/", choosing_animals.choose_animal, name="choose_animal"),
    path("me/", profiles.me, name="me"),
    path("players/<int:pk>/", profiles.profile, name="profile"),
    path("rivals/kept/", rivals.kept, name="kept_seat"),
    path("rivals/<int:pk>/play/", rivals.play, name="play_rival"),
    path("rivals/<int:pk>/turn-down/", rivals.turn_down, name="turn_down"),
    path("rivals/<int:pk>/allow/", rivals.allow, name="allow_rival"),
    path("leaderboard/", profiles.leaderboard, name="leaderboard"),
]
