from django.urls import path

from games.web.clubs import lessons, progress

urlpatterns = [
    path("c/<code>/keep/", lessons.keep_class, name="class_keep"),
    path("clubs/<key>/lessons/", lessons.new_lesson, name="club_lessons"),
    path("clubs/<key>/set-practice/", lessons.set_practice, name="club_set_practice"),
    path("clubs/<key>/practise/", lessons.practise, name="club_practise"),
    path("clubs/<key>/progress/", progress.overview, name="club_progress"),
    path("clubs/<key>/progress/<int:member>/", progress.one_child, name="club_child_progress"),
    path("clubs/<key>/progress.csv", progress.progress_csv, name="club_progress_csv"),
]
