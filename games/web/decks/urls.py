from django.urls import path

from games.web.decks import editor, paper, pictures, views

urlpatterns = [
    path("decks/", views.gallery, name="decks"),
    path("decks/new/", editor.new_deck, name="new_deck"),
    path("decks/read/", editor.read_list, name="read_list"),
    path("decks/pictures/", pictures.own_or_upload, name="pictures"),
    path("decks/pictures/delete/", pictures.delete, name="delete_pictures"),
    path("decks/pictures/<key>.webp", pictures.picture, name="picture"),
    path("decks/<key>/", views.deck_page, name="deck"),
    path("decks/<key>/deck.json", views.deck_json, name="deck_json"),
    path("decks/<key>/deck.csv", views.deck_csv, name="deck_csv"),
    path("decks/<key>/print/", paper.print_deck, name="print_deck"),
    path("decks/<key>/edit/", editor.edit_deck, name="edit_deck"),
    path("decks/<key>/delete/", views.delete_deck, name="delete_deck"),
]
