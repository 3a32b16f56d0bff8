from django.urls import path

from games.services.clubs import children, founding, invitations
from games.web.clubs import entering, forms, leading, lessons_urls, page
from games.web.clubs.leading import control

# The first three come first, or they would be taken for keys.
urlpatterns = [
    path("clubs/new/", page.new_club, name="new_club"),
    path("clubs/card/<secret>/", entering.card, name="club_card"),
    path("clubs/invitation/<secret>/", entering.invitation, name="club_invitation"),
    path("clubs/<key>/play/", page.play, name="club_play"),
    path("clubs/<key>/switch/", entering.switch, name="club_switch"),
    path("clubs/<key>/people/", leading.people, name="club_people"),
    path("clubs/<key>/people/<int:member>/", leading.person, name="club_person"),
    path("clubs/<key>/people/<int:member>/data.json", leading.download, name="club_download"),
    path("clubs/<key>/children/", leading.add_children, name="club_children"),
    path("clubs/<key>/cards/", leading.cards, name="club_cards"),
    path("clubs/<key>/new-card/", leading.new_card, name="club_new_card"),
    path("clubs/<key>/rename/", control(children.rename, forms.RenameForm), name="club_rename"),
    path("clubs/<key>/invite/", leading.invite, name="club_invite"),
    path("clubs/<key>/withdraw/", control(invitations.withdraw, forms.WithdrawForm), name="club_withdraw"),
    path("clubs/<key>/settings/", control(founding.change, forms.SettingsForm), name="club_settings"),
    path("clubs/<key>/remove/", leading.remove, name="club_remove"),
    path("clubs/<key>/leave/", leading.leave, name="club_leave"),
    path("clubs/<key>/delete/", leading.delete, name="club_delete"),
    path("clubs/<key>/", page.club_page, name="club"),
    *lessons_urls.urlpatterns,
]
