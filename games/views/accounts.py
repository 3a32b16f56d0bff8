from django.urls import path
from django.views.generic import TemplateView

_page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("accounts/signup/", _page, name="signup"),
    path("accounts/login/", _page, name="login"),
    path("accounts/logout/", _page, name="logout"),
    path("accounts/", _page, name="account"),
]
