from django.urls import path

from games.services.classes import roll, rounds
from games.services.clubs import lessons_roll
from games.web.classes import forms, report_views, views
from games.web.matches.forms import LockForm

urlpatterns = [
    path("c/new/", views.new_class, name="new_class"),
    path("c/<code>/", views.class_page, name="class"),
    path("c/<code>/screen/", views.projector, name="class_screen"),
    path("c/<code>/join/", views.join, name="class_join"),
    path("c/<code>/practise/", views.practise, name="class_practise"),
    path("c/<code>/start/", views.start, name="class_start"),
    path("c/<code>/pause/", views.control(rounds.pause), name="class_pause"),
    path("c/<code>/resume/", views.control(rounds.resume), name="class_resume"),
    path("c/<code>/end-round/", views.control(rounds.end_round), name="class_end_round"),
    path("c/<code>/end/", views.control(rounds.end), name="class_end"),
    path("c/<code>/lock/", views.control(roll.set_locked, LockForm), name="class_lock"),
    path("c/<code>/deck/", views.change_deck, name="class_deck"),
    path("c/<code>/title/", views.control(roll.set_title, forms.TitleForm), name="class_title"),
    path("c/<code>/free/", views.control(lessons_roll.free, forms.MemberForm), name="class_free"),
    path("c/<code>/rename/", views.control(roll.rename, forms.RenameForm), name="class_rename"),
    path("c/<code>/remove/", views.control(roll.remove, forms.MemberForm), name="class_remove"),
    path("c/<code>/let-back/", views.control(roll.let_back, forms.MemberForm), name="class_let_back"),
    path("c/<code>/delete/", views.delete, name="class_delete"),
    path("c/<code>/report/", report_views.report_page, name="class_report"),
    path("c/<code>/report.csv", report_views.players_csv, name="class_report_csv"),
    path("c/<code>/facts.csv", report_views.facts_csv, name="class_facts_csv"),
]
