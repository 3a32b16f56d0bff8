from django.urls import path
from django.views.generic import TemplateView

_page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("m/<code>/report/", _page, name="report"),
]
